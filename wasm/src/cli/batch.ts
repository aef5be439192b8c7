// From the paths on the command line to each photo's depth and output.
import path from 'node:path';
import { demand } from '../arguments.ts';
import { isFolder, listFolder, picturesIn, subfolder } from './folders.ts';
import { Partners } from './names.ts';
import { type Reason, sortFiles } from './sorting.ts';
import { isSameFile, outputNamer } from './write.ts';

export const standardOutput = '-';

export interface Batch {
  /** Each photo, with the file that it becomes. */
  outputs: Map<string, string>;
  /** Throws if the photo should have a depth map and has none, or several. */
  depthOf: (photo: string) => string | undefined;
  /** Whether a photo that has no depth map may itself turn out to be none. */
  isMixed: boolean;
  passedOver: [file: string, reason: Reason][];
  /** The files and folders that must not be written to. */
  inputs: string[];
}

export interface Request {
  image: string;
  depth: string | undefined;
  output: string;
  extension: string;
  colorOnly: boolean;
}

function planPicture({ image, depth, output, extension }: Request): Batch {
  const intoFolder = output.endsWith('/') || output.endsWith(path.sep) || isFolder(output);
  const file = intoFolder ? path.join(output, outputNamer([image], extension)(image)) : output;
  demand(
    file === standardOutput || path.extname(file).toLowerCase() === extension,
    `The output's name must end in ${extension}, or in / for a folder.`,
  );
  const depths =
    depth !== undefined && isFolder(depth)
      ? picturesIn(depth).filter((other) => !isSameFile(other, image))
      : undefined;
  return {
    outputs: new Map([[image, file]]),
    depthOf: () => (depths ? new Partners('depth map', depths).of('photo', image) : depth),
    isMixed: false,
    passedOver: [],
    inputs: [image, ...(depths ?? (depth === undefined ? [] : [depth]))],
  };
}

interface Folders {
  photos: string;
  depth?: string;
  masks?: string;
}

/** A data set's own folders are found inside it. */
function findFolders({ image, depth }: Request): Folders {
  const photos = subfolder(image, 'RGB');
  const depthFolder = depth ?? subfolder(image, 'depth');
  // Beside loose photos, a folder such as "images" holds a data set's only if depth lies there too.
  const isDataSet =
    photos !== undefined &&
    (/rgb$/i.test(photos) ||
      subfolder(image, 'depth') !== undefined ||
      picturesIn(image).length === 0);
  if (!isDataSet) return { photos: image, depth: depthFolder };
  return { photos, depth: depthFolder, masks: subfolder(image, 'GT') };
}

async function planFolder(request: Request): Promise<Batch> {
  const { image, output, extension, colorOnly } = request;
  demand(
    isFolder(output) || !(output === standardOutput || /\.(png|json)$/i.test(output)),
    'The input is a folder, so -o must name a folder too.',
  );
  const folders = findFolders(request);
  const isApart = folders.depth !== undefined && !isSameFile(folders.photos, folders.depth);
  const own = listFolder(folders.photos);
  const apart = isApart ? listFolder(folders.depth ?? '') : { pictures: [], companions: [] };
  // A folder that was named for its photos holds nothing else, and each must have its depth.
  const isPaired = isApart && (request.depth !== undefined || folders.photos !== image);
  const sorted = isPaired
    ? { photo: own.pictures, depth: [], mask: [], output: [] }
    : await sortFiles(own.pictures);

  const depths = new Partners('depth map', [...sorted.depth, ...apart.pictures]);
  for (const photo of sorted.photo) depths.claim('photo', photo);
  const strays = new Set(depths.unclaimed());
  // "depth-of-field.jpg" gets its chance to be a photo.
  const doubtful = sorted.depth.filter((file) => strays.delete(file));
  const photos = [...sorted.photo, ...doubtful].sort();
  demand(photos.length > 0, `"${folders.photos}" holds no photos.`);

  const nameOf = outputNamer(photos, extension);
  const because = (reason: Reason, files: Iterable<string>): [string, Reason][] =>
    [...files].map((file) => [file, reason]);
  const isDoubtful = new Set(doubtful);
  return {
    outputs: new Map(photos.map((photo) => [photo, path.join(output, nameOf(photo))])),
    depthOf(photo) {
      if (isDoubtful.has(photo)) return undefined;
      return isPaired ? depths.of('photo', photo) : depths.find('photo', photo);
    },
    isMixed: !isPaired,
    passedOver: [
      ...because('depth', colorOnly ? [] : strays),
      ...because('mask', sorted.mask),
      ...because('output', sorted.output),
      ...because('companion', [...own.companions, ...apart.companions]),
    ],
    inputs: [
      folders.photos,
      folders.depth,
      folders.masks,
      ...own.pictures,
      ...apart.pictures,
    ].filter((place) => place !== undefined),
  };
}

export async function planBatch(request: Request): Promise<Batch> {
  // A path such as "new/../photo.png" leads nowhere until "new" is made, and then to an input.
  const direct = { ...request, output: path.normalize(request.output) };
  return isFolder(request.image) ? planFolder(direct) : planPicture(direct);
}
