// Working out what the visitor's files are, and opening them.
import {
  type Depth,
  guessRoles,
  open as openPicture,
  readDepth,
  readImage,
  type Role,
  SaliencyError,
} from 'rgbd-saliency';
import { messageOf } from '../message.ts';
import { bitmapOf, shrink } from './canvas.ts';
import { setSubject } from './subject.ts';

const previewSide = 1400;

export interface Opened {
  photoFile: File;
  /** Missing if there is no depth, or it is inside the photo's file. */
  depthFile?: File;
  width: number;
  height: number;
  preview: ImageBitmap;
  /** `holes` is the share of pixels without a measurement. */
  depth: (Omit<Depth, 'data'> & { holes: number }) | null;
}

export interface Problem {
  fileName: string;
  message: string;
}

type Refusal = Problem & { areSwapped: boolean };

function hasCode(error: unknown, code: SaliencyError['code']): boolean {
  return error instanceof SaliencyError && error.code === code;
}

/** Files that cannot be read are called photos, so that opening them says what is wrong. */
function rolesOf(files: File[]): Promise<Role[]> {
  return guessRoles(files).catch(() => files.map(() => 'photo'));
}

/** `photo` is one that the file may be the depth of. */
export async function kindOf(file: File, photo?: File): Promise<'photo' | 'depth' | 'both'> {
  const [role] = await rolesOf(photo ? [file, photo] : [file]);
  if (role === 'depth') return 'depth';
  const picture = await openPicture(file).catch(() => null);
  picture?.close();
  return picture?.depth ? 'both' : 'photo';
}

function describe({ data, ...depth }: Depth): Opened['depth'] {
  let holes = 0;
  for (const value of data) if (Number.isNaN(value)) holes++;
  return { ...depth, holes: holes / data.length };
}

async function openInOrder(photoFile: File, source?: File | 'inside'): Promise<Opened | Refusal> {
  const depthFile = source === 'inside' ? undefined : source;
  let suspect = photoFile;
  try {
    const photo = await readImage(photoFile);
    const small = shrink(photo, previewSide);
    const preview = await bitmapOf(small);
    suspect = depthFile ?? photoFile;
    const depth = source ? await readDepth(suspect, { image: depthFile && photoFile }) : null;
    setSubject({ photo, preview: small, depth });
    const { width, height } = photo;
    return { photoFile, depthFile, width, height, preview, depth: depth && describe(depth) };
  } catch (error) {
    return {
      fileName: suspect.name,
      message: messageOf(error),
      areSwapped: hasCode(error, 'swapped-inputs'),
    };
  }
}

/** Two files may come in either order. After a problem, the last picture is still open. */
export async function open(first: File, second?: File | 'inside'): Promise<Opened | Problem> {
  const outcome = await openInOrder(first, second);
  if (!('message' in outcome && second instanceof File)) return outcome;
  const areSwapped =
    outcome.areSwapped || (await rolesOf([first, second])).join() === 'depth,photo';
  return areSwapped ? openInOrder(second, first) : outcome;
}
