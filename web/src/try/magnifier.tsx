import { useState } from 'preact/hooks';
import { engine } from '../engine.ts';
import { recipe } from '../recipe.ts';
import { type Place, placedOn, type Size } from '../size.ts';
import { takeArrow } from '../ui/arrows.ts';
import { Picture } from '../ui/picture.tsx';
import { Fault } from '../ui/status.tsx';
import { useJob } from '../use-job.ts';
import type { CutoutDrawing } from '../worker/drawings.ts';
import { placeOfPointer, stepFrom } from './cursor.ts';

interface Props {
  size: Size;
  drawing: CutoutDrawing;
  background?: string;
}

/** Shows the pixels that would be saved, round the pointer. It starts on the cut-out's edge. */
export function Magnifier({ size, drawing, background }: Props) {
  const [place, moveTo] = useState<Place>();
  const side = Math.max(Math.round(Math.max(size.width, size.height) / 24), 48);
  const { value, error, busy } = useJob(
    () => engine.magnify(drawing, recipe.value, side, place),
    [JSON.stringify(drawing), recipe.value, place],
  );
  return (
    <div
      class="surface"
      role="application"
      tabIndex={0}
      aria-label="Magnifier. The arrow keys move it."
      aria-busy={busy}
      onPointerDown={(event) => moveTo(placeOfPointer(size, event))}
      onPointerMove={(event) => moveTo(placeOfPointer(size, event))}
      onKeyDown={(event) => {
        const [direction, from] = [takeArrow(event), place ?? value?.at];
        if (direction && from) moveTo(stepFrom(size, from, direction, side >> 1));
      }}
    >
      {value && (
        <>
          <i
            class="box"
            style={placedOn(size, {
              x: value.at.x - side / 2,
              y: value.at.y - side / 2,
              width: side,
              height: side,
            })}
          />
          {/* In the far corner, where neither it nor a finger hides the place. */}
          <div
            class={`loupe checkered ${value.at.x < size.width / 2 ? 'right' : ''}`}
            style={{ background }}
          >
            <Picture source={value.picture} label="The cut-out, magnified" />
          </div>
        </>
      )}
      {error && <Fault message={error} />}
    </div>
  );
}
