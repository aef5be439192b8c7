import './try.css';
import type { ComponentType } from 'preact';
import { useEffect } from 'preact/hooks';
import { settings, type ViewName } from '../address.ts';
import { engine, hasShownResult } from '../engine.ts';
import type { SubjectFacts } from '../inputs/slots.ts';
import { recipe } from '../recipe.ts';
import { Choices } from '../ui/controls.tsx';
import { Fault } from '../ui/status.tsx';
import { useJob } from '../use-job.ts';
import { stopChoosing } from './choosing.ts';
import { Code } from './code.tsx';
import { MethodPanel } from './method-panel.tsx';
import { programFor } from './program.ts';
import { Outcome } from './stage.tsx';
import { Blur } from './views/blur.tsx';
import { Boxes } from './views/boxes.tsx';
import { Cutout } from './views/cutout.tsx';
import { DepthView } from './views/depth.tsx';
import { Implant } from './views/implant.tsx';
import { Overlay } from './views/overlay.tsx';
import { SaliencyView } from './views/saliency.tsx';
import { Thumbnails } from './views/thumbnails.tsx';

const views: Record<ViewName, [title: string, ComponentType<{ subject: SubjectFacts }>]> = {
  overlay: ['Overlay', Overlay],
  saliency: ['Saliency', SaliencyView],
  cutout: ['Cut-out', Cutout],
  blur: ['Blur', Blur],
  boxes: ['Objects', Boxes],
  thumbnails: ['Thumbnails', Thumbnails],
  implant: ['Implant', Implant],
  depth: ['Depth', DepthView],
};

export function TryIt({ subject }: { subject: SubjectFacts }) {
  const current = recipe.value;
  const outcome = useJob(() => engine.summarize(current), [current]);
  useEffect(() => {
    if (outcome.value) hasShownResult.value = true;
  }, [outcome.value]);
  useEffect(() => stopChoosing, []);

  const isOffered = (name: ViewName): boolean => name !== 'depth' || subject.depth !== null;
  const view = isOffered(settings.view.value) ? settings.view.value : 'overlay';
  const [, View] = views[view];
  return (
    <div class="try" aria-busy={outcome.busy} style={{ '--ratio': subject.width / subject.height }}>
      <section class="viewer" aria-label="Result">
        <Choices
          label="View"
          class="tabs"
          value={view}
          options={(Object.keys(views) as ViewName[]).map((value) => ({
            value,
            content: views[value][0],
            disabled: !isOffered(value),
          }))}
          onChange={(value) => {
            stopChoosing();
            settings.view.value = value;
          }}
        />
        {outcome.error ? (
          <div class="mat">
            <Fault message={outcome.error} />
          </div>
        ) : (
          <Outcome value={outcome}>
            <View subject={subject} />
          </Outcome>
        )}
      </section>
      <MethodPanel summary={outcome.busy || outcome.error ? undefined : outcome.value} />
      <Code code={programFor(subject, view)} />
    </div>
  );
}
