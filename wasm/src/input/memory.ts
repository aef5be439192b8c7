// Pictures that are already decoded: pixels, arrays of depth, and what a canvas can draw.
import type { Raster } from '../../built/simd128.js';
import { checkPicture, classOf, dataClassOf, demand, isDrawable } from '../arguments.ts';
import type { Core, Job } from '../runtime/core.ts';
import { discard, snapshot } from '../runtime/snapshot.ts';
import type { ImageInput, Pixels } from '../types.ts';
import { draw, drawImage } from './canvas.ts';
import type { Decodable } from './decodable.ts';

type SampleArray = Parameters<Core['rasterFromSamples']>[0];

/** Interleaved samples, row by row: grey or RGB, each perhaps with alpha. */
export interface Samples extends Pick<
  SampleArray,
  'width' | 'height' | 'channels' | 'format' | 'isFromFile' | 'isNegative' | 'profile'
> {
  data: ArrayBufferView & { BYTES_PER_ELEMENT: number };
  /** If it is not that of the array. */
  bitDepth?: number;
}

const sampleTypes: Record<string, SampleArray['type']> = {
  Float32Array: 'float',
  Uint16Array: 'uint16',
  Uint8Array: 'uint8',
  Uint8ClampedArray: 'uint8',
  Float64Array: 'float',
  Float16Array: 'float',
  Int8Array: 'integer',
  Int16Array: 'integer',
  Int32Array: 'integer',
  Uint32Array: 'integer',
};

export function toRaster({ core, own }: Job, samples: Samples, name: string): Raster {
  const { data, bitDepth = 8 * data.BYTES_PER_ELEMENT } = samples;
  const type = sampleTypes[classOf(data)] ?? 'float';
  return own(core.rasterFromSamples({ ...samples, type, bitDepth }, name));
}

/** Bytes may be RGB or RGBA. Fewer channels must be stated, as sharp does. */
function channelsOf(picture: unknown, usual: number): number {
  const { width, height, data, channels } = Object(picture) as Pixels & { channels?: unknown };
  if (!dataClassOf(picture).startsWith('Uint8')) return usual;
  const count = data.length / (width * height);
  return [3, 4].includes(count) || (count === channels && [1, 2].includes(count)) ? count : usual;
}

function prepareArray(
  job: Job,
  picture: unknown,
  usualChannels: number,
  classes: string[],
  name: string,
): Decodable {
  const channels = channelsOf(picture, usualChannels);
  checkPicture(picture, name, channels, classes);
  // The format of a Depth still says how its rows may lie.
  const { width, height, data, format } = picture as Pixels & { format?: unknown };
  const samples = {
    width,
    height,
    data,
    channels,
    format: typeof format === 'string' ? format : 'array',
  };
  const decode = (): Raster => {
    const raster = toRaster(job, samples, name);
    discard(data);
    return raster;
  };
  return { name, decode };
}

/** The photo as it is now: a canvas or a video is drawn at once, and arrays are copied. */
export function capturePixels(image: ImageInput): ImageInput {
  const canChange = isDrawable(image) && !classOf(image).endsWith('ImageElement');
  return canChange ? draw(image as CanvasImageSource, 'photo') : snapshot(image);
}

export async function preparePixels(job: Job, image: unknown, name: string): Promise<Decodable> {
  demand(
    isDrawable(image) || dataClassOf(image) !== 'Undefined',
    `The ${name} must be a file, { width, height, data } or something that a canvas can draw, ` +
      `not ${classOf(image)}.`,
  );
  const pixels = isDrawable(image)
    ? await drawImage(job.core, image as CanvasImageSource, name)
    : image;
  return prepareBytes(job, pixels, name);
}

export function prepareBytes(job: Job, pixels: unknown, name: string): Decodable {
  // sharp keeps the sides in `info`.
  const { info, data } = pixels as { info?: object; data: unknown };
  const classes = ['Uint8ClampedArray', 'Uint8Array'];
  return prepareArray(job, info ? { ...info, data } : pixels, 4, classes, name);
}

export function prepareValues(job: Job, depth: unknown, name: string): Decodable {
  demand(
    !isDrawable(depth),
    `The ${name} is ${classOf(depth)}, which keeps only 8 bits. Give its file or its values.`,
  );
  return prepareArray(job, depth, 1, Object.keys(sampleTypes), name);
}
