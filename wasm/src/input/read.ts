import type { Depth as DepthHandle } from '../../built/simd128.js';
import { demand } from '../arguments.ts';
import { readOptions } from '../options.ts';
import { passAbortPoint } from '../runtime/abort.ts';
import { withCore } from '../runtime/core.ts';
import { snapshot } from '../runtime/snapshot.ts';
import type { Depth, DepthInput, DepthOptions, ImageInput, Picture, Pixels } from '../types.ts';
import {
  checkDepthOptions,
  depthOptionNames,
  describeDepth,
  hintsFor,
  prepareDepth,
} from './depth.ts';
import { keepPicture } from './kept.ts';
import { withPicture } from './open.ts';
import { isPicture } from './picture-table.ts';

/** The options of `open`. */
export interface OpenOptions extends DepthOptions {
  signal?: AbortSignal;
}

/** The options of `readDepth`. */
export interface ReadDepthOptions extends OpenOptions {
  /** The photo that the depth belongs to, to check that the two fit and are not swapped. */
  image?: ImageInput;
}

/**
 * Decodes a photo and its depth once, for any number of calls. `depth` means what it does for
 * `detect`. Close the Picture when you are done with it.
 */
export async function open(
  image: ImageInput,
  depth?: DepthInput | null,
  options?: OpenOptions,
): Promise<Picture> {
  const settings = readOptions(options, 'open', [...depthOptionNames, 'signal']);
  // A colour-only view belongs to the Picture that it came from, and could not outlast it.
  const wanted = depth === null && isPicture(image) ? { isPhotoOnly: true } : { depth };
  return withPicture({ image, ...wanted, options: settings }, keepPicture);
}

/** The upright photo; of a side-by-side picture, the photo's half. */
export function readImage(image: ImageInput): Promise<Pixels> {
  return withPicture({ image, isPhotoOnly: true }, (_, { picture }) => picture.pixels());
}

function withValues(depth: DepthHandle | null, info: Picture['depth']): Depth {
  demand(depth !== null && info !== null, 'There is no depth map to read.');
  return { ...info, ...depth.values() };
}

/**
 * The stored values of a depth map, with NaN for holes. Given a portrait photo, a side-by-side
 * picture or a Picture, it returns the depth inside.
 */
export async function readDepth(source: DepthInput, options?: ReadDepthOptions): Promise<Depth> {
  const names = [...depthOptionNames, 'image', 'signal'] as const;
  const { image, ...settings } = readOptions(options, 'readDepth', names);
  if (image !== undefined) {
    return withPicture({ image, depth: source, options: settings }, (_, { picture, depthInfo }) =>
      withValues(picture.depth(), depthInfo),
    );
  }
  checkDepthOptions(settings);
  const input = snapshot(source);
  return withCore(async (job) => {
    const { decode, known } = await prepareDepth(job, input, settings);
    await passAbortPoint(settings.signal);
    const depth = job.own(job.core.openDepth(decode(), hintsFor(settings, known)));
    return withValues(depth, describeDepth(depth, settings, known));
  });
}
