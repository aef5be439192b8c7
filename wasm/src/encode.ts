// JPEG and WebP files, through the modules in wasm/codecs.
import { checkPixels, dataClassOf, demand, isDepth, isPositiveInteger } from './arguments.ts';
import { SaliencyError } from './error.ts';
import { isPicture } from './input/picture-table.ts';
import { readImage } from './input/read.ts';
import { readOptions } from './options.ts';
import { toPng } from './png.ts';
import { type Codec, instantiateCodec, loadCodec } from './runtime/codecs.ts';
import { discard, snapshot } from './runtime/snapshot.ts';
import type { Depth, Picture, Pixels, Saliency } from './types.ts';

type Bytes = Uint8Array<ArrayBuffer>;
type Encodable = Pixels | Saliency | Depth | Picture;

/** The options of `toJpeg` and `toWebp`. */
export interface EncodeOptions {
  /** A whole number from 1 (the smallest file) to 100 (the truest). By default 85. */
  quality?: number;
}

interface Encoder extends Codec {
  encode(width: number, height: number, quality: number): void;
}

const formats = {
  toJpeg: { name: 'JPEG', file: 'jpeg_encoder.wasm', longestSide: 65500 },
  toWebp: { name: 'WebP', file: 'webp_encoder.wasm', longestSide: 16383 },
} as const;

/** Of host.h's `Failure`. */
const unsupported = 1;

export function isQuality(value: unknown): boolean {
  return isPositiveInteger(value) && value <= 100;
}

/** A private copy of what `toPng` would show. */
async function toPixels(picture: Encodable): Promise<Pixels> {
  if (isPicture(picture)) return readImage(picture);
  if (isDepth(picture) || dataClassOf(picture) === 'Float32Array') {
    return readImage(await toPng(picture));
  }
  checkPixels(picture, 'picture');
  return snapshot(picture);
}

async function encode(
  functionName: keyof typeof formats,
  picture: Encodable,
  options?: EncodeOptions,
): Promise<Bytes> {
  const { quality = 85 } = readOptions(options, functionName, ['quality']);
  demand(isQuality(quality), 'quality must be a whole number from 1 to 100, such as 85.');
  const { name, file, longestSide } = formats[functionName];
  const { width, height, data } = await toPixels(picture);
  const failure = (code: 'too-large' | 'out-of-memory', reason: string): SaliencyError =>
    new SaliencyError(code, `${reason} Make the ${width}×${height} picture smaller, or use PNG.`);
  if (Math.max(width, height) > longestSide) {
    throw failure('too-large', `A ${name} file's sides are at most ${longestSide} pixels.`);
  }

  let bytes = new Uint8Array();
  const codec = instantiateCodec(await loadCodec(file), {
    readRows(at: number, first: number, count: number) {
      const rows = data.subarray(4 * width * first, 4 * width * (first + count));
      new Uint8Array(codec.memory.buffer).set(rows, at);
      if (first + count === height) discard(data);
    },
    finish: (at: number, length: number) =>
      (bytes = new Uint8Array(codec.memory.buffer, at, length).slice()),
    fail(kind: number) {
      throw kind === unsupported
        ? failure('too-large', `A ${name} file cannot hold so much detail at quality ${quality}.`)
        : failure('out-of-memory', `There is not enough memory to write a ${name} file.`);
    },
  }) as Encoder;
  codec.encode(width, height, quality);
  return bytes;
}

/** The bytes of a JPEG file, of anything that `toPng` takes. What is transparent becomes white. */
export function toJpeg(picture: Encodable, options?: EncodeOptions): Promise<Bytes> {
  return encode('toJpeg', picture, options);
}

/** The bytes of a WebP file, of anything that `toPng` takes. Transparency is kept exactly. */
export function toWebp(picture: Encodable, options?: EncodeOptions): Promise<Bytes> {
  return encode('toWebp', picture, options);
}
