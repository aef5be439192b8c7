import { detect, type Detection } from 'rgbd-saliency';
import { fitWithin } from '../size.ts';
import { bitmapOf, blankCanvas, type Canvas, pixelsOf } from './canvas.ts';
import { paintSpotlight } from './painters.ts';

let film: { canvas: Canvas; previous?: Detection } | undefined;

/** One frame of the camera, in its spotlight. Each leans on the last, which holds the mask still. */
export async function drawFrame(frame: ImageBitmap, isFirst: boolean): Promise<ImageBitmap> {
  const { width, height } = fitWithin(frame, 640);
  // A phone that is turned changes the frames' shape.
  if (isFirst || film?.canvas.canvas.width !== width || film.canvas.canvas.height !== height) {
    film = { canvas: blankCanvas({ width, height }) };
  }
  const current = film;
  current.canvas.drawImage(frame, 0, 0, width, height);
  frame.close();
  const photo = pixelsOf(current.canvas);
  current.previous = await detect(photo, null, { previous: current.previous });
  return bitmapOf(paintSpotlight(photo, current.previous));
}
