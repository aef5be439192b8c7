// An open picture at the size of a screen. The full-size pixels never leave the wasm.
import { toLongerSide } from '../detect-options.ts';
import { withPicture } from '../input/open.ts';
import type { Depth, ImageInput, Picture, Pixels } from '../types.ts';

/** The photo, opaque, with a longer side of at most `maxSize`. */
export async function previewPhoto(image: ImageInput, maxSize: number): Promise<Pixels> {
  const side = toLongerSide(maxSize);
  return withPicture({ image, isPhotoOnly: true }, ({ core }, { picture }) =>
    core.previewPhoto(picture, side),
  );
}

/** Evenly spaced values of the picture's depth, if it has any. */
export async function previewDepth(image: Picture, maxSize: number): Promise<Depth | null> {
  const side = toLongerSide(maxSize);
  return withPicture({ image }, ({ core }, { picture, depthInfo }) => {
    const depth = picture.depth();
    return depth && depthInfo && { ...depthInfo, ...core.previewDepth(depth, side) };
  });
}
