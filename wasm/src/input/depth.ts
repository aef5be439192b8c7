// Finding the depth in an input, and what is known of it.
import type { Depth as DepthHandle, Raster } from '../../built/simd128.js';
import { demand, isPositiveInteger } from '../arguments.ts';
import { SaliencyError } from '../error.ts';
import type { Job } from '../runtime/core.ts';
import { isSource } from '../runtime/source.ts';
import type { Depth, DepthInput, DepthOptions } from '../types.ts';
import type { Decodable } from './decodable.ts';
import { prepareFile } from './file.ts';
import { borrowPicture, type OpenPicture } from './kept.ts';
import { prepareValues } from './memory.ts';
import { isPicture } from './picture-table.ts';

export const depthOptionNames = ['near', 'holes', 'range'] as const;

const role = 'depth map';

function isNumbers(value: unknown): value is number[] {
  return Array.isArray(value) && value.every((item) => typeof item === 'number');
}

export function checkDepthOptions({
  near,
  holes,
  range,
}: { [Key in keyof DepthOptions]: unknown }): void {
  demand(near === undefined || near === 'low' || near === 'high', "near must be 'low' or 'high'.");
  demand(
    holes === undefined || isNumbers(holes),
    'holes must be an array of numbers, such as [0].',
  );
  if (range === undefined) return;
  const [low = NaN, high = NaN, ...more] = isNumbers(range) ? range.map(Math.fround) : [];
  demand(
    Number.isFinite(high - low) && low < high && more.length === 0,
    'range must be [lowest, highest]: two finite numbers, the smaller first.',
  );
}

/** The caller's options win over what is known. */
export function hintsFor(options: DepthOptions, known: Decodable['known'] = {}): DepthOptions {
  const { near = known.near, holes = known.holes, range = known.range } = options;
  return { near, holes, range };
}

export function describeDepth(
  depth: DepthHandle,
  options: DepthOptions,
  known: Decodable['known'] = {},
): Omit<Depth, 'data'> {
  const facts = depth.describe();
  const { format = facts.format, bitDepth = facts.bitDepth } = known;
  const wasGuessed = known.nearGuessed === true && options.near === undefined;
  const { range } = hintsFor(options, known);
  const nearGuessed = facts.nearGuessed || wasGuessed;
  return { ...facts, nearGuessed, format, bitDepth, ...(range && { range }) };
}

/** An open picture's depth, to be read again with other options. */
export function depthOf({ own }: Job, { picture, depthInfo }: OpenPicture): Decodable | null {
  const depth = picture.depth();
  if (!depth) return null;
  return { name: role, decode: () => own(depth.toRaster()), known: { ...depthInfo, holes: [] } };
}

export async function prepareDepth(
  job: Job,
  input: DepthInput,
  options: { signal?: AbortSignal },
): Promise<Decodable> {
  if (isPicture(input)) {
    const depth = depthOf(job, borrowPicture(job, input));
    if (depth) return depth;
    throw new SaliencyError('not-depth', 'This Picture has no depth. Open it with a depth map.');
  }
  if (isSource(input)) {
    const file = await prepareFile(job, input, role, options);
    return (await file.findDepth?.()) ?? file;
  }
  return prepareDepthValues(job, input);
}

/** Depth that is given as `{ width, height, data }`. */
export function prepareDepthValues(job: Job, input: DepthInput): Decodable {
  const values = prepareValues(job, input, role);
  const { near, range, nearGuessed, format, bitDepth } = input as Partial<Depth>;
  checkDepthOptions({ near, range });
  // With a format, it came from readDepth, which has marked its holes already.
  const earlier = format === undefined ? {} : { nearGuessed, format, bitDepth, holes: [] };
  const decode = (): Raster => {
    const raster = values.decode();
    // Floats that were read from bytes are no finer than those.
    if (format !== undefined && isPositiveInteger(bitDepth))
      raster.bitDepth = Math.min(bitDepth, 32);
    return raster;
  };
  return { ...values, decode, known: { near, range, ...earlier } };
}
