// Small parts of the full-size cut-out, which stays in the worker.
import type { Pixels } from 'rgbd-saliency';
import { toImageData } from '../color.ts';
import type { Place } from '../size.ts';
import { bitmapOf, blankCanvas, pixelsOf } from './canvas.ts';
import { type CutoutDrawing, paint } from './drawings.ts';
import type { Recipe, Subject } from './subject.ts';

function topOfEdge({ width, height, data }: Pixels): Place {
  for (let index = 0; index < width * height; index++) {
    if ((data[4 * index + 3] ?? 0) > 127) return { x: index % width, y: Math.floor(index / width) };
  }
  return { x: width >> 1, y: height >> 1 };
}

/** The square of `side` pixels round a place: by default, the top of the cut-out. */
export async function magnify(
  subject: Subject,
  drawing: CutoutDrawing,
  recipe: Recipe,
  side: number,
  place?: Place,
): Promise<{ at: Place; picture: ImageBitmap }> {
  const whole = await subject.magnified.get([drawing, recipe], () =>
    paint(subject, drawing, recipe),
  );
  const at = place ?? topOfEdge(whole);
  const [left, top] = [at.x - (side >> 1), at.y - (side >> 1)];
  const canvas = blankCanvas({ width: side, height: side });
  canvas.putImageData(toImageData(whole), -left, -top, left, top, side, side);
  return { at, picture: await bitmapOf(pixelsOf(canvas)) };
}
