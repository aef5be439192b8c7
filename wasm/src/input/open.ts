// The one way in. Every function that takes a photo is: open, work, close.
import type { Raster } from '../../built/simd128.js';
import { dataClassOf, throwIfAborted } from '../arguments.ts';
import { passAbortPoint } from '../runtime/abort.ts';
import { isCoreLoaded, type Job, together, toSaliencyError, withCore } from '../runtime/core.ts';
import { snapshot } from '../runtime/snapshot.ts';
import { isSource } from '../runtime/source.ts';
import type { DepthInput, DepthOptions, ImageInput } from '../types.ts';
import type { Decodable } from './decodable.ts';
import {
  checkDepthOptions,
  depthOf,
  describeDepth,
  hintsFor,
  prepareDepth,
  prepareDepthValues,
} from './depth.ts';
import { prepareFile } from './file.ts';
import { borrowPicture, type OpenPicture } from './kept.ts';
import { capturePixels, prepareBytes, preparePixels } from './memory.ts';
import { isPicture } from './picture-table.ts';

interface Inputs {
  image: ImageInput;
  /** Left out, it is the depth inside the photo, if there is any. `null` means colour only. */
  depth?: DepthInput | null;
  options?: DepthOptions & { signal?: AbortSignal };
  /** In place of `depth`: only the photo is wanted, to read or to draw on. */
  isPhotoOnly?: boolean;
  /** A map that was made from this photo. A side-by-side picture of its shape is left whole. */
  map?: { width: number; height: number };
}

interface Captured extends Inputs {
  /** Arrays that are still the caller's, and must be taken before anything is waited for. */
  callersOwn: { image: boolean; depth: boolean };
}

interface Loaded {
  photo: Decodable | OpenPicture;
  depth: Decodable | null;
}

let callsInFlight = 0;

/** Depth inside a photo is a bonus: if it is unusable, the photo is still good. */
function ignoreBadInput(job: Job, thrown: unknown): null {
  const error = toSaliencyError(job.core, thrown);
  if (!['damaged-file', 'unsupported-format', 'too-large', 'size-mismatch'].includes(error.code))
    throw error;
  return null;
}

function decodedNow(decodable: Decodable): Decodable {
  const raster = decodable.decode();
  return { ...decodable, decode: () => raster };
}

async function loadDepth(
  job: Job,
  { depth, options = {}, callersOwn }: Captured,
): Promise<Loaded['depth']> {
  if (depth === undefined || depth === null) return null;
  return callersOwn.depth
    ? decodedNow(prepareDepthValues(job, depth))
    : prepareDepth(job, depth, options);
}

async function loadPhoto(
  job: Job,
  { image, options = {}, callersOwn }: Captured,
): Promise<Loaded['photo']> {
  if (callersOwn.image) return decodedNow(prepareBytes(job, image, 'photo'));
  if (isPicture(image)) return borrowPicture(job, image);
  if (isSource(image)) return prepareFile(job, image, 'photo', options);
  return preparePixels(job, image, 'photo');
}

/** Does all the waiting. */
async function load(job: Job, inputs: Captured): Promise<Loaded> {
  const { depth, isPhotoOnly } = inputs;
  const [photo, given] = await together(job.core, [loadPhoto(job, inputs), loadDepth(job, inputs)]);
  if (depth !== undefined || isPhotoOnly || 'picture' in photo) return { photo, depth: given };
  try {
    return { photo, depth: (await photo.findDepth?.()) ?? null };
  } catch (thrown) {
    return { photo, depth: ignoreBadInput(job, thrown) };
  }
}

function decodeBoth(
  job: Job,
  photo: Decodable,
  depth: Decodable | null,
  inputs: Inputs,
): OpenPicture {
  const { options = {}, isPhotoOnly } = inputs;
  const isDepthOptional = inputs.depth === undefined && depth !== null;
  // Depth comes first, so that the photo can take the room that its file needed.
  let values: Raster | null;
  try {
    values = depth?.decode() ?? null;
  } catch (thrown) {
    if (!isDepthOptional) throw thrown;
    values = ignoreBadInput(job, thrown);
  }
  const known = values ? depth?.known : undefined;
  const picture = job.own(
    job.core.openPicture(photo.decode(), values, hintsFor(options, known), {
      isColorOnly: inputs.depth === null,
      isPhotoOnly,
      shape: inputs.map,
      isDepthOptional,
    }),
  );
  const opened = picture.depth();
  return { picture, depthInfo: opened && describeDepth(opened, options, known) };
}

/** A Picture as this call wants it. Where that is as it is, what it has computed is used again. */
function reopen(job: Job, open: OpenPicture, given: Decodable | null, inputs: Inputs): OpenPicture {
  const { options = {}, isPhotoOnly } = inputs;
  const { picture } = open;
  if (isPhotoOnly) return { picture: job.own(picture.sharePhoto()), depthInfo: null };
  if (inputs.depth === null) return { picture: picture.withoutDepth() ?? picture, depthInfo: null };
  const hasHints = Object.values(hintsFor(options)).some((hint) => hint !== undefined);
  const depth = given ?? (hasHints ? depthOf(job, open) : null);
  if (!depth) return open;
  const paired = job.own(picture.withDepth(depth.decode(), hintsFor(options, depth.known)));
  const opened = paired.depth();
  return { picture: paired, depthInfo: opened && describeDepth(opened, options, depth.known) };
}

/**
 * Opens the inputs as they are at this moment, runs `work`, and closes them. `alongside` is
 * whatever else must be waited for, such as weights: `work` itself may not wait.
 */
export async function withPicture<Result, Extra = undefined>(
  given: Inputs & { alongside?: (job: Job) => Promise<Extra> },
  work: (job: Job, open: OpenPicture, extra: Extra) => Result,
): Promise<Result> {
  const { options = {}, alongside } = given;
  checkDepthOptions(options);
  throwIfAborted(options.signal);
  // A lone call copies arrays straight to the heap. Many calls would pile them up there.
  const isAlone = callsInFlight === 0 && isCoreLoaded();
  const callersOwn = {
    image: isAlone && dataClassOf(given.image).startsWith('Uint8'),
    depth: isAlone && dataClassOf(given.depth).endsWith('Array'),
  };
  const image = callersOwn.image ? given.image : capturePixels(given.image);
  const depth = callersOwn.depth ? given.depth : snapshot(given.depth);
  const inputs = { ...given, image, depth, callersOwn };
  callsInFlight++;
  return withCore(async (job) => {
    const [{ photo, depth }, extra] = await together(job.core, [
      load(job, inputs),
      alongside?.(job),
    ]);
    await passAbortPoint(options.signal);
    const open =
      'picture' in photo
        ? reopen(job, photo, depth, inputs)
        : decodeBoth(job, photo, depth, inputs);
    return work(job, open, extra as Extra);
  }).finally(() => callsInFlight--);
}
