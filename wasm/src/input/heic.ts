// HEIC, through libheif's C interface: its JavaScript one does not reach depth images. Each use gets
// a new instance, so nothing has to be freed and a large photo leaves no memory behind.
import type { Libheif } from 'libheif-js/libheif-wasm/libheif-bundle.mjs';
import type { Raster } from '../../built/simd128.js';

import type { Job } from '../runtime/core.ts';
import type { Near } from '../types.ts';
import type { Decodable } from './decodable.ts';
import { damagedFile, outOfMemory, textAt, unsupportedFile } from './errors.ts';
import { loadLibheif } from './libraries.ts';
import { toRaster } from './memory.ts';

// From libheif's headers. The offsets may change with any version, so package.json pins it.
const errorCodes = { unsupported: [3, 4, 11], memory: 6 };
const asRgba = { colorspace: 1, chroma: 11, channel: 10, channels: 4 };
const asStoredLuma = { colorspace: 99, chroma: 99, channel: 0, channels: 1 };
const propertyTypes = { rotation: 0x69726f74, mirror: 0x696d6972 };
const offsets = { errorMessage: 8, strictDecoding: 21, representationType: 40 };
const uniformDistance = 2;

/** As EXIF orientations. */
const rotations: Partial<Record<number, number>> = { 90: 8, 180: 3, 270: 6 };
const mirrors: Partial<Record<number, number>> = { 0: 4, 1: 2 };

class HeicFile {
  readonly primary: number;
  readonly #heif: Libheif;
  readonly #name: string;
  readonly #context: number;
  /** Room for a call's error, and for its other results. */
  readonly #error: number;
  readonly #result: number;

  constructor(heif: Libheif, file: Uint8Array, name: string) {
    this.#heif = heif;
    this.#name = name;
    this.#context = heif._heif_context_alloc();
    this.#error = this.#allocate(16);
    this.#result = this.#allocate(64);
    const at = this.#allocate(file.length);
    heif.HEAPU8.set(file, at);
    this.#call(heif._heif_context_read_from_memory_without_copy, this.#context, at, file.length, 0);
    this.primary = this.#call(
      heif._heif_context_get_primary_image_handle,
      this.#context,
      this.#result,
    );
  }

  #allocate(length: number): number {
    const at = this.#heif._malloc(length);
    if (at === 0) throw outOfMemory(this.#name);
    return at;
  }

  #wordAt(at: number): number {
    return this.#heif.HEAPU32[at / 4] ?? 0;
  }

  /** Throws the function's error, or returns what it wrote to `#result`. */
  #call(fallible: (...values: number[]) => number, ...values: number[]): number {
    fallible(this.#error, ...values);
    const code = this.#wordAt(this.#error);
    if (code === 0) return this.#wordAt(this.#result);
    if (code === errorCodes.memory) throw outOfMemory(this.#name);
    const reason = textAt(this.#heif.HEAPU8, this.#wordAt(this.#error + offsets.errorMessage));
    if (!errorCodes.unsupported.includes(code)) throw damagedFile(this.#name, reason);
    throw unsupportedFile(this.#name, `a kind of HEIF that cannot be read (${reason})`);
  }

  /** libheif knows a depth image by its stated type, and so never takes a matte or gain map. */
  findDepth(): { handle: number; near: Near | undefined } | undefined {
    const [heif, primary, result] = [this.#heif, this.primary, this.#result];
    if (heif._heif_image_handle_get_list_of_depth_image_IDs(primary, result, 1) === 0)
      return undefined;
    const id = this.#wordAt(result);
    const handle = this.#call(heif._heif_image_handle_get_depth_image_handle, primary, id, result);
    const isDisparity =
      heif._heif_image_handle_get_depth_image_representation_info(primary, id, result) !== 0 &&
      this.#wordAt(this.#wordAt(result) + offsets.representationType) !== uniformDistance;
    return { handle, near: isDisparity ? 'high' : undefined };
  }

  /** The turns and flips that libheif applies to an image, in order. */
  turnsOf(handle: number): number[] {
    const [heif, context, result] = [this.#heif, this.#context, this.#result];
    const id = heif._heif_image_handle_get_item_id(handle);
    const count = heif._heif_item_get_transformation_properties(context, id, result, 8);
    return [...heif.HEAPU32.subarray(result / 4, result / 4 + count)].flatMap((property) => {
      switch (heif._heif_item_get_property_type(context, id, property)) {
        case propertyTypes.rotation:
          return (
            rotations[heif._heif_item_get_property_transform_rotation_ccw(context, id, property)] ??
            []
          );
        case propertyTypes.mirror:
          return (
            mirrors[heif._heif_item_get_property_transform_mirror(context, id, property)] ?? []
          );
        default:
          return [];
      }
    });
  }

  #profileOf(handle: number): Uint8Array | undefined {
    const length = this.#heif._heif_image_handle_get_raw_color_profile_size(handle);
    if (length === 0) return undefined;
    const at = this.#allocate(length);
    this.#call(this.#heif._heif_image_handle_get_raw_color_profile, handle, at);
    return this.#heif.HEAPU8.slice(at, at + length);
  }

  decode(
    job: Job,
    handle: number,
    { colorspace, chroma, channel, channels }: typeof asRgba,
  ): Raster {
    const [heif, name, result] = [this.#heif, this.#name, this.#result];
    // The coded size, before any crop.
    job.core.checkSize(
      heif._heif_image_handle_get_ispe_width(handle),
      heif._heif_image_handle_get_ispe_height(handle),
      name,
    );
    const profile = this.#profileOf(handle);
    const options = heif._heif_decoding_options_alloc();
    // Otherwise a missing tile is left blank.
    heif.HEAPU8[options + offsets.strictDecoding] = 1;
    const image = this.#call(heif._heif_decode_image, handle, result, colorspace, chroma, options);

    const width = heif._heif_image_get_width(image, channel);
    const height = heif._heif_image_get_height(image, channel);
    const bitDepth = heif._heif_image_get_bits_per_pixel_range(image, channel);
    const plane = heif._heif_image_get_plane_readonly2(image, channel, result);
    if (plane === 0) throw unsupportedFile(name, 'a HEIF with unusual samples');
    const Numbers = bitDepth > 8 ? Uint16Array : Uint8Array;
    const rowLength = width * channels * Numbers.BYTES_PER_ELEMENT;
    const stride = this.#wordAt(result);
    for (let y = 1; y < height && stride > rowLength; y++) {
      heif.HEAPU8.copyWithin(
        plane + y * rowLength,
        plane + y * stride,
        plane + y * stride + rowLength,
      );
    }
    const data = new Numbers(heif.HEAPU8.buffer, plane, width * height * channels);
    return toRaster(
      job,
      { width, height, channels, data, bitDepth, format: 'heic', profile, isFromFile: true },
      name,
    );
  }
}

export async function prepareHeic(job: Job, bytes: Uint8Array, name: string): Promise<Decodable> {
  const { default: create } = await loadLibheif();
  const open = <Result>(subject: string, use: (file: HeicFile) => Result): Result => {
    const ignore = (): void => undefined;
    try {
      return use(new HeicFile(create({ print: ignore, printErr: ignore }), bytes, subject));
    } catch (thrown) {
      // libheif aborts where it would have thrown. All else is ours, or the core's.
      if (!(thrown instanceof WebAssembly.RuntimeError)) throw thrown;
      throw damagedFile(subject, 'its decoder stopped', thrown);
    }
  };

  const decodeDepth = (file: HeicFile): Raster => {
    const handle = file.findDepth()?.handle ?? 0;
    const raster = file.decode(job, handle, asStoredLuma);
    if (file.turnsOf(handle).length === 0)
      for (const turn of file.turnsOf(file.primary)) raster.orient(turn);
    raster.markEmbedded('heic');
    return raster;
  };
  const findDepth = (): Decodable | null => {
    const found = open(name, (file) => file.findDepth());
    const inside = `depth inside the ${name}`;
    const decode = (): Raster => open(inside, decodeDepth);
    return found ? { name: inside, known: { near: found.near, holes: [] }, decode } : null;
  };
  return {
    name,
    findDepth,
    decode: () => open(name, (file) => file.decode(job, file.primary, asRgba)),
  };
}
