// Filling the slots: as the visitor says, or by what the files are and what came before them.
import { open as openPicture, type Picture, readMask } from 'rgbd-saliency';
import { previewDepth, previewPhoto } from 'rgbd-saliency/explain';
import { gray, paintMap } from '../color.ts';
import type { Size } from '../size.ts';
import { bitmapOf, shrink } from './canvas.ts';
import { blaming, Decoder, FileError } from './decoder.ts';
import { findRoles, pairingOf } from './roles.ts';
import { type Files, previewSide, setSubject, Subject } from './subject.ts';

export interface Opened extends Size {
  preview: ImageBitmap;
  /** `holes` is the share of pixels without a measurement. */
  depth: (NonNullable<Picture['depth']> & { holes: number }) | null;
  /** As it is scored. */
  mask?: { picture: ImageBitmap; isEmpty: boolean };
}

export interface Problem {
  fileName?: string;
  message: string;
}

/** Without `files`, nothing has changed. Without `opened`, they wait for a photo. */
export interface Outcome {
  files?: Files;
  opened?: Opened;
  problem?: Problem;
}

const maskSide = 520;

let slots: Files = {};
/** The last file, if it came alone and may yet prove to be the depth of the next photo. */
let spare: { file: File; agreement: number } | undefined;

async function describeDepth(picture: Picture): Promise<Opened['depth']> {
  const sample = await previewDepth(picture, 640);
  if (!sample || !picture.depth) return null;
  let holes = 0;
  for (const value of sample.data) if (Number.isNaN(value)) holes++;
  return { ...picture.depth, holes: holes / sample.data.length };
}

async function describeMask(file: File, { width, height }: Size): Promise<Opened['mask']> {
  const mask = await readMask(file);
  if (mask.width !== width || mask.height !== height) {
    throw new Error(
      `The mask is ${mask.width}×${mask.height}, but the photo is ${width}×${height}. ` +
        'Give a mask of the photo’s size.',
    );
  }
  const picture = await bitmapOf(shrink(paintMap(mask, gray), maskSide));
  return { picture, isEmpty: !mask.data.includes(1) };
}

/** After a failure, the last picture is still open. */
async function fill(decoder: Decoder, files: Files): Promise<Outcome> {
  let opened: Opened | undefined;
  let subject: Subject | undefined;
  if (files.photo) {
    const picture = await decoder.open(files.photo, files.depth);
    const { width, height } = picture;
    const mask = files.mask && (await blaming(files.mask, describeMask(files.mask, picture)));
    const [preview, depth] = [
      await previewPhoto(picture, previewSide),
      await describeDepth(picture),
    ];
    opened = { width, height, preview: await bitmapOf(preview), depth, mask };
    subject = new Subject(await openPicture(picture), preview, files.mask);
  }
  setSubject(subject);
  // The refusal of depth inside a photo goes with that photo.
  slots = subject ? files : { ...files, depth: files.depth ?? undefined };
  spare = undefined;
  return { files: slots, opened };
}

function problemOf(error: unknown): Problem {
  if (error instanceof FileError) return { fileName: error.file.name, message: error.message };
  throw error;
}

/** A file that was there before, and turns out not to fit, must not keep the given ones out. */
async function fillBeside(decoder: Decoder, given: Files, others: Files): Promise<Outcome> {
  try {
    return await fill(decoder, { ...others, ...given });
  } catch (error) {
    const misfit = error instanceof FileError && error.file;
    const role = (['depth', 'mask'] as const).find((each) => others[each] === misfit);
    if (!role) throw error;
    const outcome = await fillBeside(decoder, given, { ...others, [role]: undefined });
    return { ...outcome, problem: problemOf(error) };
  }
}

async function takePhoto(decoder: Decoder, photo: File, given: Files): Promise<Outcome> {
  if (!slots.photo) return fillBeside(decoder, given, slots);
  if (given.depth) return fill(decoder, given);
  const pairing = spare && (await pairingOf(decoder, photo, spare.file));
  if (spare && pairing?.isItsDepth && pairing.agreement >= spare.agreement) {
    return fill(decoder, { ...given, depth: spare.file });
  }
  const outcome = await fill(decoder, given);
  if (!(await pairingOf(decoder, photo))?.isPhoto) spare = { file: photo, agreement: 0 };
  return outcome;
}

/** Depth joins the open photo only if it clearly is its own. Otherwise it waits for the next. */
async function takeDepth(decoder: Decoder, depth: File, given: Files): Promise<Outcome> {
  const pairing = slots.photo && (await pairingOf(decoder, slots.photo, depth));
  if (!pairing?.isItsDepth) return fill(decoder, given);
  const outcome = await fill(decoder, { ...slots, ...given });
  spare = { file: depth, agreement: pairing.agreement };
  return outcome;
}

async function place(decoder: Decoder, given: Files, wantsMask: boolean): Promise<Outcome> {
  if (given.photo) return takePhoto(decoder, given.photo, given);
  const joined = { ...slots, ...given };
  if (!slots.photo) return fill(decoder, joined);
  if (given.depth) return takeDepth(decoder, given.depth, given);
  if (wantsMask) return fill(decoder, joined);
  return slots.mask
    ? fill(decoder, given)
    : fill(decoder, joined).catch(() => fill(decoder, given));
}

async function attempt(work: (decoder: Decoder) => Promise<Outcome>): Promise<Outcome> {
  const decoder = new Decoder();
  return work(decoder)
    .catch((error: unknown) => ({ problem: problemOf(error) }))
    .finally(() => decoder.close());
}

/** Opens the files in these roles, whatever they look like, with those of `others` that fit. */
export function open(files: Files, others: Files = {}): Promise<Outcome> {
  return attempt((decoder) => fillBeside(decoder, files, others));
}

/** Takes files of unknown roles. With `wantsMask`, a lone mask is meant for the open photo. */
export function take(given: File[], wantsMask: boolean): Promise<Outcome> {
  return attempt(async (decoder) =>
    place(decoder, await findRoles(decoder, given, slots), wantsMask),
  );
}
