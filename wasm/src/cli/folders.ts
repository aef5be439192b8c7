// Finding a data set's folders, and the pictures in a folder.
import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { demand } from '../arguments.ts';
import { foldName, stemOf } from './names.ts';

/** What each kind of folder may be called. An earlier name wins. */
const folderNames = {
  RGB: ['rgb', 'rgbs', 'color', 'colour', 'images', 'image', 'imgs', 'img', 'photos'],
  depth: ['depth', 'depths', 'depthmaps', 'depthmap', 'depthimages', 'disparity', 'disp'],
  GT: ['gt'],
};
export type FolderKind = keyof typeof folderNames;

const notes = /^\.|\.(aae|csv|db|ini|json|log|md|txt|xml|xmp|ya?ml)$/i;
const pictureEndings = /\.(avif|bmp|exr|gif|hei[cf]|jpe?g|np[yz]|p[fgnp]m|png|tiff?|webp)$/i;

const plainName = (name: string): string => foldName(name).replace(/[ _-]/g, '');

export function liesIn(kind: FolderKind, file: string): boolean {
  return folderNames[kind].includes(plainName(path.basename(path.resolve(file, '..'))));
}

export function isFolder(place: string): boolean {
  try {
    return statSync(place).isDirectory();
  } catch {
    return false;
  }
}

function entriesOf(folder: string): string[] {
  demand(isFolder(folder), `"${folder}" is not a folder.`);
  return readdirSync(folder).sort();
}

/**
 * A file is tried whatever its extension, unless it is a picture's companion: one of the same name
 * with no picture's extension, such as `1_Depth.raw` beside `1_Depth.png`.
 */
export function listFolder(folder: string): { pictures: string[]; companions: string[] } {
  const files = entriesOf(folder)
    .filter((name) => !notes.test(name))
    .map((name) => path.join(folder, name))
    .filter((file) => !isFolder(file));
  const stems = new Set(files.filter((file) => pictureEndings.test(file)).map(stemOf));
  const isCompanion = (file: string): boolean =>
    !pictureEndings.test(file) && stems.has(stemOf(file));
  return {
    pictures: files.filter((file) => !isCompanion(file)),
    companions: files.filter(isCompanion),
  };
}

export const picturesIn = (folder: string): string[] => listFolder(folder).pictures;

/** The folder with the first of these names that there is, in any letter case. */
export function subfolderNamed(parent: string, names: string[]): string | undefined {
  const entries = entriesOf(parent);
  for (const name of names.map(plainName)) {
    const matches = entries
      .filter((entry) => plainName(entry) === name)
      .map((entry) => path.join(parent, entry))
      .filter(isFolder);
    demand(matches.length < 2, `"${matches.join('" and "')}" could both be meant. Rename one.`);
    if (matches.length === 1) return matches[0];
  }
  return undefined;
}

export function subfolder(parent: string, kind: FolderKind): string | undefined {
  return subfolderNamed(parent, folderNames[kind]);
}
