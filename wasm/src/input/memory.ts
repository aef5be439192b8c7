// Pictures that are already decoded: pixels, arrays of depth, and what a canvas can draw.
import type { Raster } from '../../built/simd128.js';
import { checkPicture, classOf, dataClassOf, demand } from '../arguments.ts';
import { messageOf, SaliencyError } from '../error.ts';
import type { Core, Job } from '../runtime/core.ts';
import { discard, snapshot } from '../runtime/snapshot.ts';
import type { ImageInput, Pixels } from '../types.ts';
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

const drawableClasses = [
  'HTMLCanvasElement',
  'HTMLImageElement',
  'HTMLVideoElement',
  'ImageBitmap',
  'OffscreenCanvas',
  'SVGImageElement',
  'VideoFrame',
];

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

function sizeOfDrawable(source: object): [width: number, height: number] {
  const sides = source as Record<string, number | SVGAnimatedLength | undefined>;
  const side = (...names: string[]): number => {
    const length = names.map((name) => sides[name]).find((value) => value !== undefined) ?? 0;
    return typeof length === 'number' ? length : Math.round(length.baseVal.value);
  };
  return [
    side('naturalWidth', 'videoWidth', 'displayWidth', 'width'),
    side('naturalHeight', 'videoHeight', 'displayHeight', 'height'),
  ];
}

function failToDraw(name: string, cause: unknown): never {
  const advice = 'It must be loaded, still open, and from this origin or allowed by CORS.';
  const message = `The ${name} cannot be drawn: ${messageOf(cause)} ${advice}`;
  throw new SaliencyError('unreadable-source', message, { cause });
}

function draw(source: CanvasImageSource, name: string): Pixels {
  try {
    const [width, height] = sizeOfDrawable(source);
    if (width === 0 || height === 0) throw new Error('It has no pixels.');
    const context = new OffscreenCanvas(width, height).getContext('2d', {
      willReadFrequently: true,
    });
    if (!context) throw new Error('There is no canvas to draw it on.');
    context.drawImage(source, 0, 0, width, height);
    return context.getImageData(0, 0, width, height);
  } catch (cause) {
    return failToDraw(name, cause);
  }
}

/** An image element may have yet to load, and its size to be checked. */
async function drawImage(core: Core, image: CanvasImageSource, name: string): Promise<Pixels> {
  if ('complete' in image && !image.complete) {
    await image.decode().catch((cause: unknown) => failToDraw(name, cause));
  }
  const [width, height] = sizeOfDrawable(image);
  if (width > 0 && height > 0) core.checkSize(width, height, name);
  return draw(image, name);
}

/** The photo as it is now: a canvas or a video is drawn at once, and arrays are copied. */
export function capturePixels(image: ImageInput): ImageInput {
  const type = classOf(image);
  const canChange = drawableClasses.includes(type) && !type.endsWith('ImageElement');
  return canChange ? draw(image as CanvasImageSource, 'photo') : snapshot(image);
}

export async function preparePixels(job: Job, image: unknown, name: string): Promise<Decodable> {
  const isDrawable = drawableClasses.includes(classOf(image));
  demand(
    isDrawable || dataClassOf(image) !== 'Undefined',
    `The ${name} must be a file, { width, height, data } or something that a canvas can draw, ` +
      `not ${classOf(image)}.`,
  );
  const pixels = isDrawable ? await drawImage(job.core, image as CanvasImageSource, name) : image;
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
    !drawableClasses.includes(classOf(depth)),
    `The ${name} is ${classOf(depth)}, which keeps only 8 bits. Give its file or its values.`,
  );
  return prepareArray(job, depth, 1, Object.keys(sampleTypes), name);
}
