// Finding a data set's folders, and the pictures in a folder.
import { lstatSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { demand } from '../../arguments.ts';
import { foldName, pathStemOf } from './names.ts';

/** What each kind of folder may be called. An earlier name wins. */
const folderNames = {
  RGB: ['rgb', 'rgbs', 'color', 'colour', 'images', 'image', 'imgs', 'img', 'photos'],
  depth: ['depth', 'depths', 'depthmaps', 'depthmap', 'depthimages', 'disparity', 'disp'],
  GT: ['gt'],
};
export type FolderKind = keyof typeof folderNames;

const noteNames = /^\.|\.(aae|csv|db|ini|json|log|md|txt|xml|xmp|ya?ml)$/i;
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

export const isLink = (place: string): boolean => lstatSync(place).isSymbolicLink();

/** The same for every path to one file, through links or in another letter case. */
export function identityOf(file: string): string | undefined {
  try {
    const { dev, ino } = statSync(file, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}

export function isSameFile(a: string, b: string): boolean {
  return identityOf(a) === identityOf(b);
}

function entriesOf(folder: string): string[] {
  demand(isFolder(folder), `"${folder}" is not a folder.`);
  return readdirSync(folder).sort();
}

export type Listing = Record<'pictures' | 'companions' | 'notes', string[]>;

/**
 * A file is tried whatever its extension, unless it is hidden, a note, or a picture's companion: one
 * of the same name with no picture's extension, such as `1_Depth.raw` beside `1_Depth.png`.
 */
export function sortOutPictures(files: string[]): Listing {
  const listing: Listing = { pictures: [], companions: [], notes: [] };
  const stems = new Set(files.filter((file) => pictureEndings.test(file)).map(pathStemOf));
  for (const file of files) {
    const isCompanion = !pictureEndings.test(file) && stems.has(pathStemOf(file));
    if (noteNames.test(path.basename(file))) listing.notes.push(file);
    else listing[isCompanion ? 'companions' : 'pictures'].push(file);
  }
  return listing;
}

const pathsIn = (folder: string): string[] =>
  entriesOf(folder).map((name) => path.join(folder, name));

export function listFolder(folder: string): Listing {
  return sortOutPictures(pathsIn(folder).filter((file) => !isFolder(file)));
}

/** Without hidden ones, and those that archivers and file servers add. */
export function subfoldersOf(folder: string): string[] {
  const isClutter = (name: string): boolean => /^(\.|__MACOSX$|@eaDir$)/.test(name);
  return pathsIn(folder).filter((place) => !isClutter(path.basename(place)) && isFolder(place));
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
