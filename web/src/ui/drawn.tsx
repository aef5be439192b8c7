import { useEffect } from 'preact/hooks';
import { engine } from '../engine.ts';
import { quick } from '../methods.ts';
import { depthAsRead, recipe as currentRecipe } from '../recipe.ts';
import { useJob } from '../use-job.ts';
import type { Drawing } from '../worker/drawings.ts';
import type { DepthUse } from '../worker/subject.ts';
import { Picture } from './picture.tsx';
import { Fault } from './status.tsx';

interface DrawnProps {
  drawing: Drawing;
  label?: string;
  /** In place of the page's setting. */
  depth?: DepthUse;
  /** The most pixels that it needs along its longer side. */
  side?: number;
}

/** One of the worker's drawings of the open picture, kept up to date. */
export function Drawn({ drawing, label, depth, side }: DrawnProps) {
  const recipe = depth ? ({ method: quick, depth } as const) : currentRecipe.value;
  const { value, error, busy } = useJob(
    () => engine.draw(drawing, recipe, side),
    [JSON.stringify([drawing, recipe])],
  );
  // A dragged slider makes these much faster than they would be collected.
  useEffect(() => () => value?.close(), [value]);
  return (
    <div class="drawn" aria-busy={busy}>
      {value && <Picture source={value} label={label} />}
      {error && <Fault message={error} />}
    </div>
  );
}

/** The depth as it is read, whether or not it is in use. */
export function DrawnDepth(props: Pick<DrawnProps, 'label' | 'side'>) {
  return <Drawn drawing={{ kind: 'depth' }} depth={depthAsRead.value} {...props} />;
}
