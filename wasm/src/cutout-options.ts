// The options of `cutout` and `blur`.
import { areCounts, classOf, demand, isPositiveInteger, largestCount } from './arguments.ts';
import { toLongerSide } from './detect-options.ts';
import { depthOptionNames } from './input/depth.ts';
import type { SalientObject } from './objects.ts';
import { readOptions } from './options.ts';
import type { DepthInput, DepthOptions } from './types.ts';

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

export function isColor(value: unknown): value is string {
  return typeof value === 'string' && /^#[\da-f]{6}$/i.test(value);
}

export function isMargin(value: unknown): value is number {
  return typeof value === 'number' && value >= 0 && value <= 1;
}

function toColor(background: unknown): number | undefined {
  if (background === undefined) return undefined;
  demand(
    isColor(background),
    'background must be a colour as "#rrggbb", such as "#ffffff" for white.',
  );
  return Number.parseInt(background.slice(1), 16);
}

function toMargin(trim: unknown = false): number | undefined {
  if (typeof trim === 'boolean') return trim ? 0 : undefined;
  demand(
    isMargin(trim),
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

/** Copied and checked, with the colour and the margin as the core takes them. */
export function readCutoutOptions(options: CutoutOptions | undefined) {
  const names = ['background', 'trim', 'size', 'object', ...sharedNames] as const;
  const { background, trim, size, object, ...shared } = readOptions(options, 'cutout', names);
  const maxSize = toLongerSide(shared.maxSize);
  checkSize(size, maxSize);
  checkObject(object);
  return {
    ...shared,
    maxSize,
    size,
    object,
    background: toColor(background),
    margin: toMargin(trim),
  };
}

export function readBlurOptions(options: BlurOptions | undefined) {
  const { strength = 1, ...shared } = readOptions(options, 'blur', ['strength', ...sharedNames]);
  demand(
    typeof strength === 'number' && strength >= 0 && strength <= strongestBlur,
    `strength must be a number from 0 to ${strongestBlur}. By default it is 1.`,
  );
  return { ...shared, maxSize: toLongerSide(shared.maxSize), strength };
}
