// From the paths on the command line to the photos, each with its depth.
import path from 'node:path';
import { demand } from '../../arguments.ts';
import {
  isFolder,
  isLink,
  isSameFile,
  liesIn,
  listFolder,
  type Listing,
  picturesIn,
  sortOutPictures,
  subfolder,
  subfoldersOf,
} from '../files/folders.ts';
import { Partners } from '../files/names.ts';
import { because, isPhotoToo, type PassedOver, type Sorted, sortFiles } from './sorting.ts';

export interface Shot {
  photo: string;
  /** The subfolder that it lies in, and that its output goes to. */
  place: string;
  /** Throws if the photo should have a depth map and has none, or several. */
  depth: () => string | undefined;
  /** Whether, if it has no depth map, it may turn out to be no photo. */
  isMixed: boolean;
}

export interface Sources {
  shots: Shot[];
  passedOver: PassedOver[];
  /** The files and folders that must not be written to. */
  inputs: string[];
}

export interface Search {
  isRecursive: boolean;
  /** The folder for the outputs, which is not searched. */
  output: string | undefined;
}

function merge(parts: Sources[]): Sources {
  return {
    shots: parts.flatMap(({ shots }) => shots),
    passedOver: parts.flatMap(({ passedOver }) => passedOver),
    inputs: parts.flatMap(({ inputs }) => inputs),
  };
}

/** `day1/a.jpg`, `day1/RGB/a.jpg` and `day1/depth/a.png` are all at home in `day1`. */
function homeOf(file: string): string {
  return path.resolve(file, liesIn('RGB', file) || liesIn('depth', file) ? '../..' : '..');
}

/** A depth map goes with the photos at its own home, or if there are none, with any. */
function sortByHome(photos: string[], depths: string[]): Map<string | undefined, Partners> {
  const homes = new Set(photos.map(homeOf));
  const groups = new Map<string | undefined, string[]>();
  for (const file of depths) {
    const home = homes.has(homeOf(file)) ? homeOf(file) : undefined;
    const group = groups.get(home) ?? [];
    group.push(file);
    groups.set(home, group);
  }
  return new Map([...groups].map(([home, files]) => [home, new Partners('depth map', files)]));
}

/** `apart` are files that can only be depth. */
function pairUp(sorted: Sorted, apart: string[], mustPair: boolean, place: string): Sources {
  const byHome = sortByHome(sorted.photo, [...sorted.depth, ...apart]);
  const elsewhere = byHome.get(undefined) ?? new Partners('depth map', []);
  const shots = sorted.photo.map((photo): Shot => {
    const atHome = byHome.get(homeOf(photo));
    const depths = atHome?.has('photo', photo) ? atHome : elsewhere;
    depths.claim('photo', photo);
    const depth = () => (mustPair ? depths.of('photo', photo) : depths.find('photo', photo));
    return { photo, place, depth, isMixed: !mustPair };
  });
  const strays = new Set([...byHome.values()].flatMap((depths) => depths.unclaimed()));
  // "depth-of-field.jpg" gets its chance to be a photo.
  for (const photo of sorted.depth.filter((file) => strays.delete(file))) {
    shots.push({ photo, place, depth: () => undefined, isMixed: true });
  }
  return {
    shots,
    passedOver: [
      ...because('depth', strays),
      ...because('mask', sorted.mask),
      ...because('output', sorted.output),
    ],
    inputs: [...Object.values(sorted).flat(), ...apart],
  };
}

function besides(passedOver: PassedOver[], inputs: string[] = []): Sources {
  return { shots: [], passedOver, inputs: [...inputs, ...passedOver.map(([file]) => file)] };
}

interface Folders {
  photos: string;
  depth: string | undefined;
  /** A folder that was named for its photos holds nothing else, and each must have its depth. */
  mustPair: boolean;
}

async function readFolder({ photos, depth, mustPair }: Folders, place: string): Promise<Sources> {
  const own = listFolder(photos);
  const none: Listing = { pictures: [], companions: [], notes: [] };
  const apart = depth !== undefined && isFolder(depth) ? listFolder(depth) : none;
  const sorted = mustPair
    ? { photo: own.pictures, depth: [], mask: [], output: [] }
    : await sortFiles(own.pictures);
  const companions = because('companion', [...own.companions, ...apart.companions]);
  return merge([
    pairUp(sorted, apart.pictures, mustPair, place),
    besides(companions, depth === undefined ? [photos] : [photos, depth]),
  ]);
}

/** A data set's own folders are found inside it. */
async function readOneLevel(folder: string, givenDepth: string | undefined): Promise<Sources> {
  const photos = subfolder(folder, 'RGB');
  const ownDepth = subfolder(folder, 'depth');
  const depth = givenDepth ?? ownDepth;
  // Beside loose photos, a folder such as "images" holds a data set's only if depth lies there too.
  const isDataSet =
    photos !== undefined &&
    (/rgb$/i.test(photos) || ownDepth !== undefined || picturesIn(folder).length === 0);
  if (!isDataSet) return readFolder({ photos: folder, depth, mustPair: !!givenDepth }, '');
  const apart = depth !== undefined && isSameFile(photos, depth) ? undefined : depth;
  return merge([
    await readFolder({ photos, depth: apart, mustPair: apart !== undefined }, ''),
    besides([], [subfolder(folder, 'GT') ?? photos]),
  ]);
}

/** The subfolders of `givenDepth` mirror those of `folder`. */
async function readTree(
  folder: string,
  givenDepth: string | undefined,
  place: string,
  search: Search,
): Promise<Sources> {
  const depth = givenDepth ?? subfolder(folder, 'depth');
  const photos = givenDepth === undefined ? subfolder(folder, 'RGB') : undefined;
  const masks = (photos ?? depth) === undefined ? undefined : subfolder(folder, 'GT');
  const ofLoose = photos === undefined ? depth : undefined;
  const parts = [
    await readFolder({ photos: folder, depth: ofLoose, mustPair: !!givenDepth }, place),
  ];

  for (const child of subfoldersOf(folder)) {
    const name = path.basename(child);
    const is = (other: string | undefined) => other !== undefined && isSameFile(child, other);
    if (is(depth)) parts.push(besides([], [child]));
    else if (is(masks)) parts.push(besides(because('masks', [child])));
    else if (is(search.output)) continue;
    else if (isLink(child)) parts.push(besides(because('link', [child])));
    else {
      const mirror = givenDepth === undefined ? undefined : path.join(givenDepth, name);
      parts.push(
        await readTree(child, is(photos) ? depth : mirror, path.join(place, name), search),
      );
    }
  }
  return merge(parts);
}

async function readSeveral(paths: string[], search: Search): Promise<Sources> {
  const distinct = [...new Map(paths.map((given) => [path.resolve(given), given])).values()];
  const { pictures, companions, notes } = sortOutPictures(distinct.filter((one) => !isFolder(one)));
  const loose = pictures.filter((file) => !liesIn('depth', file));
  const apart = pictures.filter((file) => liesIn('depth', file));
  const parts = [
    pairUp(await sortFiles(loose), apart, false, ''),
    besides([...because('companion', companions), ...because('note', notes)]),
  ];
  // A pattern such as * takes in folders, and on a second run the outputs' folder too.
  for (const folder of distinct.filter(isFolder)) {
    if (search.output !== undefined && isSameFile(folder, search.output)) continue;
    const place = path.basename(path.resolve(folder));
    if (search.isRecursive) parts.push(await readTree(folder, undefined, place, search));
    else parts.push(besides(because('folder', [folder])));
  }
  return merge(parts);
}

/** Whether the paths are one photo, perhaps with its depth map or a folder that holds that. */
export async function isOnePicture(paths: string[], intoFolder: boolean): Promise<boolean> {
  const [first = '', second] = paths;
  if (paths.length > 2 || isFolder(first)) return false;
  if (second === undefined || isFolder(second) || !intoFolder) return true;
  return !(await isPhotoToo(first, second));
}

export function findOne([photo = '', depth]: string[]): Sources {
  const candidates =
    depth !== undefined && isFolder(depth)
      ? picturesIn(depth).filter((other) => !isSameFile(other, photo))
      : undefined;
  const find = () =>
    candidates ? new Partners('depth map', candidates).of('photo', photo) : depth;
  return {
    shots: [{ photo, place: '', depth: find, isMixed: false }],
    passedOver: [],
    inputs: [photo, ...(candidates ?? (depth === undefined ? [] : [depth]))],
  };
}

/** In a folder, a folder and that of its depth, or a list of files. */
export function findMany(paths: string[], search: Search): Promise<Sources> {
  const [first = '', second] = paths;
  if (paths.length > 2 || !isFolder(first)) return readSeveral(paths, search);
  demand(second === undefined || isFolder(second), `"${second ?? ''}" is not a folder.`);
  const depth = second !== undefined && isSameFile(first, second) ? undefined : second;
  return search.isRecursive ? readTree(first, depth, '', search) : readOneLevel(first, depth);
}
