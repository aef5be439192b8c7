// A place on the picture, in the photo's pixels, that follows the pointer or the arrow keys.
import type { TargetedPointerEvent } from 'preact';
import type { Place, Size } from '../size.ts';

function onPhoto({ width, height }: Size, x: number, y: number): Place {
  const clamp = (at: number, length: number) => Math.min(Math.max(Math.floor(at), 0), length - 1);
  return { x: clamp(x, width), y: clamp(y, height) };
}

export function placeOfPointer(size: Size, event: TargetedPointerEvent<HTMLElement>): Place {
  const { left, top, width, height } = event.currentTarget.getBoundingClientRect();
  const [across, down] = [(event.clientX - left) / width, (event.clientY - top) / height];
  return onPhoto(size, across * size.width, down * size.height);
}

export function stepFrom(
  size: Size,
  { x, y }: Place,
  [dx, dy]: [number, number],
  step: number,
): Place {
  return onPhoto(size, x + dx * step, y + dy * step);
}
