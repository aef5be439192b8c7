// Finished pictures: the subject without its background, or with it out of focus.
import type { Picture as CorePicture } from '../built/simd128.js';
import {
  type BlurOptions,
  type CutoutOptions,
  readBlurOptions,
  readCutoutOptions,
} from './cutout-options.ts';
import { withPicture } from './input/open.ts';
import { isPicture } from './input/picture-table.ts';
import type { Job } from './runtime/core.ts';
import { shippedNetwork } from './runtime/networks.ts';
import { captureMap } from './runtime/snapshot.ts';
import type { ImageInput, Pixels, Saliency } from './types.ts';

/** The core draws on the photo, and so must not be given an open Picture's own. */
function toDrawOn(job: Job, image: ImageInput, picture: CorePicture): CorePicture {
  return isPicture(image) ? job.own(picture.sharePhoto()) : picture;
}

/** The photo without its background, with straight alpha. The map may be smaller than the photo. */
export async function cutout(
  image: ImageInput,
  saliency: Saliency,
  options?: CutoutOptions,
): Promise<Pixels> {
  const settings = readCutoutOptions(options);
  const map = captureMap(saliency);
  const loading = shippedNetwork('edges.safetensors');
  const inputs = { image, depth: settings.depth, map, options: settings, alongside: () => loading };
  return withPicture(inputs, (job, { picture }, edges) =>
    job.core.cutout(toDrawOn(job, image, picture), picture, map, edges, settings),
  );
}

/** The photo with its subject sharp and the rest out of focus: with depth, more with distance. */
export async function blur(
  image: ImageInput,
  saliency: Saliency,
  options?: BlurOptions,
): Promise<Pixels> {
  const { depth, strength, maxSize, ...settings } = readBlurOptions(options);
  const map = captureMap(saliency);
  return withPicture({ image, depth, map, options: settings }, (job, { picture }) =>
    job.core.blur(toDrawOn(job, image, picture), picture, map, strength, maxSize),
  );
}
