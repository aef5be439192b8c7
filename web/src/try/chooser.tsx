import { useSignal } from '@preact/signals';
import type { Box } from 'rgbd-saliency';
import { isBox } from '../marks.ts';
import { marks } from '../recipe.ts';
import { type Place, placedOn, type Size } from '../size.ts';
import { takeArrow } from '../ui/arrows.ts';
import { editMarks, shownMarks, stopChoosing, tap, undo } from './choosing.ts';
import { placeOfPointer, stepFrom } from './cursor.ts';

function boxBetween(a: Place, b: Place): Box {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return { x, y, width: Math.abs(a.x - b.x) + 1, height: Math.abs(a.y - b.y) + 1 };
}

/** Lies over the picture, and turns taps, drags and keys into marks. */
export function Chooser({ size }: { size: Size }) {
  const cursor = useSignal<Place>({ x: size.width >> 1, y: size.height >> 1 });
  const corner = useSignal<Place | undefined>(undefined);
  const step = Math.ceil(Math.max(size.width, size.height) / 40);

  /** A finger is never quite still, so a very small box is a tap. */
  const draggedBox = (): Box | undefined => {
    const box = corner.value && boxBetween(corner.value, cursor.value);
    return box && Math.max(box.width, box.height) > step ? box : undefined;
  };
  const finish = (): void => {
    const box = draggedBox();
    corner.value = undefined;
    if (box) editMarks((before) => [...before, box]);
    else tap(cursor.value);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const direction = takeArrow(event);
    if (direction) {
      corner.value = event.shiftKey ? (corner.value ?? cursor.value) : undefined;
      cursor.value = stepFrom(size, cursor.value, direction, step);
      return;
    }
    const isUndo =
      event.key === 'Backspace' || (event.key === 'z' && (event.ctrlKey || event.metaKey));
    if (event.key === 'Enter' || event.key === ' ') finish();
    else if (isUndo) undo();
    else if (event.key !== 'Escape') return;
    else if (corner.value) corner.value = undefined;
    else stopChoosing();
    event.preventDefault();
  };

  const dragged = draggedBox();
  return (
    <div
      id="chooser"
      class="surface"
      role="application"
      tabIndex={0}
      aria-label="Choose the object"
      aria-describedby="choosing-keys"
      onKeyDown={onKeyDown}
      onPointerDown={(event) => {
        if (event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        corner.value = cursor.value = placeOfPointer(size, event);
      }}
      onPointerMove={(event) => event.buttons && (cursor.value = placeOfPointer(size, event))}
      onPointerUp={() => corner.value && finish()}
      onPointerCancel={() => (corner.value = undefined)}
    >
      {[...shownMarks.value, ...(dragged ? [dragged] : [])].map((mark, index) => (
        <i
          key={index}
          class={isBox(mark) ? 'box' : mark.keep ? 'keep' : 'drop'}
          style={placedOn(size, mark)}
        />
      ))}
      <i class="crosshair" style={placedOn(size, cursor.value)} />
    </div>
  );
}

export function ChoosingBar() {
  const count = marks.value.length;
  return (
    <div class="toolbar choosing">
      <p role="status">
        {count === 0
          ? 'Tap the object, or drag a box round it.'
          : 'Tap what is missing to add it, or what is extra to remove it.'}
      </p>
      <div class="save">
        <button class="button" aria-disabled={count === 0} onClick={undo}>
          Undo
        </button>
        <button class="button" aria-disabled={count === 0} onClick={() => editMarks(() => [])}>
          Start again
        </button>
        <button class="button" onClick={stopChoosing}>
          Done
        </button>
      </div>
      <small id="choosing-keys" class="wide-only">
        Arrow keys move, and with Shift draw a box. Enter marks, and Backspace undoes.
      </small>
    </div>
  );
}
