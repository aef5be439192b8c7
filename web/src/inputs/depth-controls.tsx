import { isDepthOn, isFlipped, setDepth } from '../recipe.ts';
import { Switch } from '../ui/controls.tsx';
import { subject } from './slots.ts';

export function DepthControls() {
  const depth = subject.value?.depth;
  if (!depth) return null;
  const flipped = isFlipped.value;
  const origin = depth.nearGuessed ? 'guessed' : 'from the file';
  return (
    <div class="depth-controls" role="group" aria-label="Depth">
      <Switch checked={isDepthOn.value} onChange={(on) => setDepth({ on })}>
        Use depth
      </Switch>
      <p class="hint">
        Near is {(depth.near === 'low') === flipped ? 'high' : 'low'} (
        {flipped ? 'flipped' : origin})
      </p>
      <button class="button" aria-pressed={flipped} onClick={() => setDepth({ flipped: !flipped })}>
        Flip
      </button>
    </div>
  );
}
