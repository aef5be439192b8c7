// From the paths on the command line to each photo's depth and output.
import path from 'node:path';
import { demand } from '../arguments.ts';
import { isFolder, picturesIn, subfolder } from './folders.ts';
import { isNamedAs, Partners } from './names.ts';
import { isSameFile, outputNamer } from './write.ts';

export const standardOutput = '-';

export interface Batch {
  /** Each photo, with the file that it becomes. */
  outputs: Map<string, string>;
  /** Throws if the photo should have a depth map and has none, or several. */
  depthOf: (photo: string) => string | undefined;
  /** Depth maps that `depthOf` has given to no photo. */
  strays: () => string[];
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
  const depths = depth !== undefined && isFolder(depth) ? picturesIn(depth) : undefined;
  return {
    outputs: new Map([[image, file]]),
    depthOf: () => (depths ? new Partners('depth map', depths).of('photo', image) : depth),
    strays: () => [],
    inputs: [image, ...(depths ?? (depth === undefined ? [] : [depth]))],
  };
}

/** The folders that hold the photos and the depth. A data set's own are found inside it. */
function findFolders({
  image,
  depth,
}: Request): [photos: string, ...others: (string | undefined)[]] {
  const photos = subfolder(image, 'RGB');
  if (photos === undefined) return [image, depth];
  return [photos, depth ?? subfolder(image, 'depth'), subfolder(image, 'GT')];
}

function planFolder(request: Request): Batch {
  const { output, extension, colorOnly } = request;
  demand(
    isFolder(output) || !(output === standardOutput || /\.(png|json)$/i.test(output)),
    'The input is a folder, so -o must name a folder too.',
  );
  const folders = findFolders(request);
  const [photoFolder, depthFolder = photoFolder] = folders;
  const files = picturesIn(photoFolder);
  // Where both kinds share a folder, only their names tell them apart.
  const mixed = isSameFile(photoFolder, depthFolder);
  const isDepth = (file: string): boolean => mixed && isNamedAs('depth map', file);
  const photos = files.filter((file) => !isDepth(file));
  demand(photos.length > 0, `"${photoFolder}" holds no photos.`);

  const depthFiles = mixed ? files.filter(isDepth) : picturesIn(depthFolder);
  const depths = new Partners('depth map', colorOnly ? [] : depthFiles);
  const nameOf = outputNamer(photos, extension);
  return {
    outputs: new Map(photos.map((photo) => [photo, path.join(output, nameOf(photo))])),
    depthOf: (photo) => (mixed ? depths.find('photo', photo) : depths.of('photo', photo)),
    strays: () => depths.unclaimed(),
    inputs: [...folders.filter((folder) => folder !== undefined), ...files, ...depthFiles],
  };
}

export function planBatch(request: Request): Batch {
  // A path such as "new/../photo.png" leads nowhere until "new" is made, and then to an input.
  const direct = { ...request, output: path.normalize(request.output) };
  return isFolder(request.image) ? planFolder(direct) : planPicture(direct);
}
