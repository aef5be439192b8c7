// Checks on what callers pass in. Types do not bind callers who write JavaScript.
import { messageOf, SaliencyError } from './error.ts';
import type { Depth, Pixels, Saliency } from './types.ts';

export function refuse(message: string, cause?: unknown): never {
  throw new SaliencyError('invalid-argument', message, cause === undefined ? {} : { cause });
}

export function demand(condition: boolean, message: string): asserts condition {
  if (!condition) refuse(message);
}

/** A caller's getter may throw, and so does a buffer that has been handed to another thread. */
export function readArgument<Value>(read: () => Value): Value {
  try {
    return read();
  } catch (cause) {
    return refuse(`An argument cannot be read: ${messageOf(cause)}`, cause);
  }
}

export function isPositiveInteger(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) > 0;
}

export const largestCount = 8192;

export function areCounts(...values: unknown[]): boolean {
  return values.every((value) => isPositiveInteger(value) && value <= largestCount);
}

export function hasNumbers(value: unknown, names: string[]): boolean {
  return names.every((name) => Number.isFinite((Object(value) as Record<string, unknown>)[name]));
}

/** The name of a value's built-in class. Unlike `instanceof`, it holds across frames and sandboxes. */
export function classOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice('[object '.length, -1);
}

const drawableClasses = [
  'HTMLCanvasElement',
  'HTMLImageElement',
  'HTMLVideoElement',
  'ImageBitmap',
  'OffscreenCanvas',
  'SVGImageElement',
  'VideoFrame',
];

export function isDrawable(value: unknown): boolean {
  return drawableClasses.includes(classOf(value));
}

/** The class of a picture's `data`. */
export function dataClassOf(picture: unknown): string {
  return classOf((picture as { data?: unknown } | null | undefined)?.data);
}

export function checkPicture(
  picture: unknown,
  role: string,
  channels: number,
  classes: string[],
): void {
  demand(
    classes.includes(dataClassOf(picture)),
    `The ${role} must be { width, height, data }, with data a ${classes.join(' or ')}.`,
  );
  const { width, height, data } = picture as Pixels;
  demand(
    isPositiveInteger(width) && isPositiveInteger(height),
    `The ${role}'s width and height must be whole numbers above 0, not ${width} and ${height}.`,
  );
  demand(
    data.length === width * height * channels,
    `A ${width}×${height} ${role} needs ${width * height * channels} values, but has ${data.length}.`,
  );
}

export function checkPixels(pixels: unknown, role = 'photo'): asserts pixels is Pixels {
  checkPicture(pixels, role, 4, ['Uint8ClampedArray', 'Uint8Array']);
}

/** A Depth has the members of a saliency map, so the types cannot tell them apart. */
export function isDepth(value: unknown): value is Depth {
  return 'near' in Object(value) && 'data' in Object(value);
}

export function checkSaliency(map: unknown, role = 'saliency map'): asserts map is Saliency {
  demand(!isDepth(map), `The ${role} is a Depth. Give the result of detect.`);
  checkPicture(map, role, 1, ['Float32Array']);
}

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) {
    throw new SaliencyError('aborted', 'The call was aborted.', { cause: signal.reason });
  }
}
