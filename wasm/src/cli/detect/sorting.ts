// Telling the photos in a folder from the depth maps and masks that lie among them. Names are
// believed where they pair up, so that a photo is seldom decoded for this alone.
import { guessRoles, open, type Picture } from '../../index.ts';
import { hasDepthColors } from '../../input/roles.ts';
import { liesIn } from '../files/folders.ts';
import { isNamedAs, sharedNameOf } from '../files/names.ts';
import { isOurs } from '../files/ours.ts';

export const reasons = {
  depth: 'it looks like a depth map, and no photo has its name',
  mask: 'it looks like a mask',
  output: 'it is an earlier output',
  companion: 'a picture of the same name is used instead',
  note: 'it is a note or a hidden file',
  folder: 'it is a folder, and --recursive was not given',
  link: 'it is a link to a folder',
  masks: "it holds a data set's masks",
};
export type Reason = keyof typeof reasons;

export type PassedOver = [file: string, reason: Reason];

export function because(reason: Reason, files: Iterable<string>): PassedOver[] {
  return [...files].map((file) => [file, reason]);
}

export type Sorted = Record<'photo' | 'depth' | 'mask' | 'output', string[]>;

/** Files of one name, such as `a.jpg` and `a.png`, are told apart by what they show. */
async function sortNamesakes(files: string[], sorted: Sorted): Promise<void> {
  const outputs = files.length > 1 ? files.filter(isOurs) : [];
  const rest = files.filter((file) => !outputs.includes(file));
  // A file that cannot be read counts as a photo, and is reported in its turn.
  const roles = rest.length > 1 ? await guessRoles(rest).catch(() => []) : [];
  rest.forEach((file, index) => sorted[roles[index] ?? 'photo'].push(file));
  sorted.output.push(...outputs);
}

/** A photo with no namesake is one only until `whyNotAPhoto` has seen it. */
export async function sortFiles(files: string[]): Promise<Sorted> {
  const sorted: Sorted = { photo: [], depth: [], mask: [], output: [] };
  const namesakes = new Map<string, string[]>();
  for (const file of files) {
    const name = sharedNameOf('photo', file);
    if (isNamedAs('depth map', file)) sorted.depth.push(file);
    else namesakes.set(name, [...(namesakes.get(name) ?? []), file]);
  }
  for (const group of namesakes.values()) await sortNamesakes(group, sorted);
  return sorted;
}

const isMeantAsDepth = (file: string): boolean =>
  isNamedAs('depth map', file) || liesIn('depth', file);

/** Whether the second of two files is another photo, and not the first one's depth. */
export async function isPhotoToo(first: string, second: string): Promise<boolean> {
  const picture = await open(second, null).catch(() => undefined);
  if (!picture) return false;
  if (!(await hasDepthColors(picture).finally(() => picture.close()))) return true;
  if (isMeantAsDepth(second)) return false;
  const [, role] = await guessRoles([first, second]).catch(() => []);
  return role === 'photo';
}

/** `picture` is the file, if it could be opened as a photo. */
export async function whyNotAPhoto(file: string, picture?: Picture): Promise<Reason | undefined> {
  const mayBeDepth = !picture || (!picture.depth && (await hasDepthColors(picture)));
  if (mayBeDepth && isMeantAsDepth(file)) return 'depth';
  const mayBeMask = isNamedAs('mask', file);
  if (!mayBeDepth && !mayBeMask) return undefined;
  const [role] = await guessRoles([file]).catch(() => []);
  return role === 'depth' || (role === 'mask' && mayBeMask) ? role : undefined;
}
