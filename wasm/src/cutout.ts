// Finished pictures: the subject without its background, or with it out of focus.
import type { Picture as CorePicture } from '../built/simd128.js';
import { areCounts, classOf, demand, isPositiveInteger, largestCount } from './arguments.ts';
import { toLongerSide } from './detect-options.ts';
import { depthOptionNames } from './input/depth.ts';
import { withPicture } from './input/open.ts';
import { isPicture } from './input/picture-table.ts';
import type { SalientObject } from './objects.ts';
import { readOptions } from './options.ts';
import type { Job } from './runtime/core.ts';
import { shippedNetwork } from './runtime/networks.ts';
import { captureMap } from './runtime/snapshot.ts';
import type { DepthInput, DepthOptions, ImageInput, Pixels, Saliency } from './types.ts';

interface FinishOptions extends DepthOptions {
  /** As for `detect`: left out, it is the Picture's or the file's own; `null` means none. */
  depth?: DepthInput | null;
  /** The longer side of a smaller result, which is quicker for a large photo. */
  maxSize?: number;
  signal?: AbortSignal;
}

/** The options of `cutout`. */
export interface CutoutOptions extends FinishOptions {
  /** Keeps only this one, from `objects(map, { masks: true })`. */
  object?: SalientObject;
  /** A colour as `#rrggbb`, in place of transparency. */
  background?: string;
  /** Crops to the subject. A number is the margin, as a share of the subject's longer side. */
  trim?: boolean | number;
  /** The result is scaled to fit, and centred in exactly this size. */
  size?: { width: number; height: number };
}

/** The options of `blur`. */
export interface BlurOptions extends FinishOptions {
  /** From 0, which blurs nothing, to 4. By default 1. */
  strength?: number;
}

const sharedNames = ['maxSize', 'depth', ...depthOptionNames, 'signal'] as const;
const strongestBlur = 4;

function toColor(background: unknown): number | undefined {
  if (background === undefined) return undefined;
  demand(
    typeof background === 'string' && /^#[\da-f]{6}$/i.test(background),
    'background must be a colour as "#rrggbb", such as "#ffffff" for white.',
  );
  return Number.parseInt(background.slice(1), 16);
}

function toMargin(trim: unknown = false): number | undefined {
  if (typeof trim === 'boolean') return trim ? 0 : undefined;
  demand(
    typeof trim === 'number' && trim >= 0 && trim <= 1,
    "trim must be true, or a margin from 0 to 1 as a share of the subject's size, such as 0.05.",
  );
  return trim;
}

function checkSize(size: CutoutOptions['size'], longerSide: number): void {
  if (size === undefined) return;
  const { width, height } = Object(size) as typeof size;
  demand(
    areCounts(width, height),
    `size must be { width, height }, both whole numbers from 1 to ${largestCount}.`,
  );
  demand(
    Math.max(width, height) <= longerSide,
    `size is ${width}×${height}, which is over the maxSize of ${longerSide}. Give one of them.`,
  );
}

function checkObject(object: CutoutOptions['object']): void {
  if (object === undefined) return;
  const { box, mask } = Object(object) as typeof object;
  const { x, y, width, height } = Object(box) as typeof box;
  demand(
    [x, y].every(Number.isInteger) &&
      [width, height].every(isPositiveInteger) &&
      classOf(mask) === 'Uint8Array' &&
      mask?.length === width * height,
    'object must have its box and its mask. Take it from objects(map, { masks: true }).',
  );
}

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
  const names = ['background', 'trim', 'size', 'object', ...sharedNames] as const;
  const settings = readOptions(options, 'cutout', names);
  const { depth, object, size } = settings;
  const asked = {
    object,
    size,
    background: toColor(settings.background),
    margin: toMargin(settings.trim),
    maxSize: toLongerSide(settings.maxSize),
  };
  checkSize(size, asked.maxSize);
  checkObject(object);
  const map = captureMap(saliency);
  const loading = shippedNetwork('edges.safetensors');
  const inputs = { image, depth, map, options: settings, alongside: () => loading };
  return withPicture(inputs, (job, { picture }, edges) =>
    job.core.cutout(toDrawOn(job, image, picture), picture, map, edges, asked),
  );
}

/** The photo with its subject sharp and the rest out of focus: with depth, more with distance. */
export async function blur(
  image: ImageInput,
  saliency: Saliency,
  options?: BlurOptions,
): Promise<Pixels> {
  const settings = readOptions(options, 'blur', ['strength', ...sharedNames]);
  const { depth, strength = 1 } = settings;
  demand(
    typeof strength === 'number' && strength >= 0 && strength <= strongestBlur,
    `strength must be a number from 0 to ${strongestBlur}. By default it is 1.`,
  );
  const maxSize = toLongerSide(settings.maxSize);
  const map = captureMap(saliency);
  return withPicture({ image, depth, map, options: settings }, (job, { picture }) =>
    job.core.blur(toDrawOn(job, image, picture), picture, map, strength, maxSize),
  );
}
