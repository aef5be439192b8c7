import { batch } from '@preact/signals';
import { settings } from '../../address.ts';
import { engine } from '../../engine.ts';
import type { SubjectFacts } from '../../inputs/slots.ts';
import { hasDepth, isFlipped, recipe } from '../../recipe.ts';
import { placedOn } from '../../size.ts';
import { Picture } from '../../ui/picture.tsx';
import { Fault } from '../../ui/status.tsx';
import { useJob } from '../../use-job.ts';
import { Save } from '../save.tsx';
import { Stage } from '../stage.tsx';

function cutOut(number: number): void {
  batch(() => {
    settings.object.value = number;
    settings.view.value = 'cutout';
  });
}

function describeLabels({ depth }: SubjectFacts): string {
  if (!hasDepth.value) return 'Each has its mean saliency.';
  return (depth?.near === 'low') === isFlipped.value
    ? 'Each has its mean saliency, at its stored depth: higher is nearer.'
    : 'Each has its mean saliency, at its distance in the depth’s own unit.';
}

export function Boxes({ subject }: { subject: SubjectFacts }) {
  const {
    value: listed = [],
    error,
    busy,
  } = useJob(() => engine.listObjects(recipe.value), [recipe.value]);
  return (
    <>
      <Stage>
        <Picture source={subject.preview} label="The photo" />
        <div class="objects" aria-busy={busy}>
          {listed.map(({ box, label }, index) => (
            <button
              key={index}
              title="Cut it out"
              style={placedOn(subject, box)}
              onClick={() => cutOut(index + 1)}
            >
              <span>{label}</span>
            </button>
          ))}
        </div>
      </Stage>
      {error && <Fault message={error} />}
      <div class="toolbar">
        <p>Click an object to cut it out. {describeLabels(subject)}</p>
        <Save drawing={{ kind: 'boxes' }} />
      </div>
    </>
  );
}
