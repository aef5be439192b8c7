// WebP, AVIF, TIFF and EXR, through the modules in wasm/codecs.
import type { Raster } from '../../built/simd128.js';
import { type Codec, instantiateCodec, loadCodec } from '../runtime/codecs.ts';
import type { Job } from '../runtime/core.ts';
import { discard } from '../runtime/snapshot.ts';
import type { Decodable } from './decodable.ts';
import { damagedFile, outOfMemory, textAt, unsupportedFile } from './errors.ts';
import { toRaster } from './memory.ts';

const codecFormats = ['webp', 'tiff', 'exr', 'avif'] as const;
type CodecFormat = (typeof codecFormats)[number];

interface Decoder extends Codec {
  malloc(length: number): number;
  decode(file: number, length: number): void;
}

type ArrayClass = new (
  buffer: ArrayBuffer,
  at: number,
  length: number,
) => ArrayBufferView & { BYTES_PER_ELEMENT: number };

/** By decoder.h's `Number`, and then by bits. */
const arrayClasses: Partial<Record<number, ArrayClass>>[] = [
  { 8: Uint8Array, 16: Uint16Array, 32: Uint32Array },
  { 8: Int8Array, 16: Int16Array, 32: Int32Array },
  { 32: Float32Array, 64: Float64Array },
];

export function isCodecFormat(format: string): format is CodecFormat {
  return (codecFormats as readonly string[]).includes(format);
}

function decode(
  job: Job,
  module: WebAssembly.Module,
  file: Uint8Array,
  name: string,
  format: string,
): Raster {
  const bytesAt = (at: number, length?: number): Uint8Array =>
    new Uint8Array(codec.memory.buffer, at, length);
  let orientation = 1;
  let isNegative = false;
  let profile: Uint8Array | undefined;
  let raster: Raster | undefined;

  const codec = instantiateCodec(module, {
    fail(failure: number, text: number) {
      const reason = textAt(bytesAt(0), text);
      throw [damagedFile, unsupportedFile][failure]?.(name, reason) ?? outOfMemory(name);
    },
    checkSize: (width: number, height: number) => job.core.checkSize(width, height, name),
    setProfile: (at: number, length: number) => (profile = bytesAt(at, length).slice()),
    setNegative: () => (isNegative = true),
    setOrientation: (stated: number) => (orientation = stated),
    setExif: (at: number, length: number) =>
      (orientation = job.core.exifOrientation(bytesAt(at, length))),
    finish(
      at: number,
      width: number,
      height: number,
      channels: number,
      kind: number,
      bits: number,
      bitDepth: number,
    ) {
      const Numbers = arrayClasses[kind]?.[bits];
      if (!Numbers) throw unsupportedFile(name, 'a picture with unusual samples');
      const data = new Numbers(codec.memory.buffer, at, width * height * channels);
      raster = toRaster(
        job,
        { width, height, channels, data, bitDepth, format, profile, isFromFile: true, isNegative },
        name,
      );
    },
  }) as Decoder;

  const at = codec.malloc(file.length);
  if (at === 0) throw outOfMemory(name);
  const { length } = file;
  bytesAt(at).set(file);
  discard(file);
  try {
    codec.decode(at, length);
  } catch (thrown) {
    if (!(thrown instanceof WebAssembly.RuntimeError)) throw thrown;
  }
  if (!raster) throw damagedFile(name, 'its decoder stopped');
  raster.orient(orientation);
  return raster;
}

export async function prepareCodec(
  job: Job,
  format: CodecFormat,
  file: Uint8Array,
  name: string,
): Promise<Decodable> {
  const module = await loadCodec(`${format}.wasm`);
  return { name, decode: () => decode(job, module, file, name, format) };
}
