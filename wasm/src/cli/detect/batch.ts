// A run of `detect`: which photos, in which order, and the file that each becomes.
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { demand } from '../../arguments.ts';
import { isFolder, subfoldersOf } from '../files/folders.ts';
import { inNaturalOrder } from '../files/names.ts';
import { isOurs } from '../files/ours.ts';
import { outputNamer, protectInputs } from '../files/write.ts';
import type { PassedOver } from './sorting.ts';
import { findMany, findOne, isOnePicture, type Shot } from './sources.ts';

export const standardOutput = '-';

export interface Batch {
  /** By their photos, in natural order. */
  shots: Map<string, Shot & { output: string }>;
  passedOver: PassedOver[];
  isOnePicture: boolean;
  /** What to say if there turn out to be no photos. */
  whyEmpty: string;
}

export interface Request {
  paths: string[];
  output: string;
  extension: string;
  isRecursive: boolean;
  /** More files that must not be written to. */
  otherInputs: string[];
}

/** Whether -o can only mean a folder. */
export function namesFolder(output: string): boolean {
  const endsInSlash = output.endsWith('/') || output.endsWith(path.sep);
  return output !== standardOutput && (endsInSlash || isFolder(output) || !path.extname(output));
}

/** What the user keeps in the outputs' folder was not read, though it lies among the inputs. */
function originalsIn(folder: string, paths: string[]): string[] {
  const holdsIt = (given: string): boolean =>
    path.relative(given, folder).split(path.sep)[0] !== '..';
  if (!isFolder(folder) || !paths.some(holdsIt)) return [];
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => path.join(folder, name))
    .filter((file) => !isFolder(file) && !isOurs(file));
}

function whyEmpty({ paths: [first = ''], isRecursive }: Request): string {
  if (!isFolder(first)) return 'None of these files is a photo.';
  const hasMore = !isRecursive && subfoldersOf(first).length > 0;
  return `"${first}" holds no photos.${hasMore ? ' Give --recursive for its subfolders.' : ''}`;
}

export async function planBatch(request: Request): Promise<Batch> {
  const { paths, extension, isRecursive, otherInputs } = request;
  demand(paths.length > 0, 'Name a photo and its depth map, several files, or folders.');
  for (const given of paths) demand(existsSync(given), `"${given}" does not exist.`);
  // A path such as "new/../photo.png" leads nowhere until "new" is made, and then to an input.
  const output = request.output === standardOutput ? undefined : path.normalize(request.output);
  const intoFolder = output !== undefined && namesFolder(request.output);
  const isOne = await isOnePicture(paths, intoFolder);
  if (!isOne && !intoFolder) {
    demand(
      output !== undefined || extension === '.json',
      'Of several photos, only --as boxes can go to standard output. Name a folder with -o.',
    );
    demand(
      !/\.(png|jpe?g|webp|(nd)?jsonl?)$/i.test(output ?? ''),
      'There are several photos, so -o must name a folder, or be - for JSON lines.',
    );
  }
  const { shots, passedOver, inputs } = isOne
    ? findOne(paths)
    : await findMany(paths, { isRecursive, output });

  const places = shots.map(({ place, photo }) => path.join(place, path.basename(photo)));
  const nameOf = outputNamer(places, extension);
  const outputOf = (place: string): string => {
    if (output === undefined) return standardOutput;
    return isOne && !intoFolder ? output : path.join(output, nameOf(place));
  };
  const planned = shots.map((shot, at) => ({ ...shot, output: outputOf(places[at] ?? '') }));
  if (output !== undefined) {
    const files = planned.map((shot) => shot.output);
    const originals = isRecursive ? originalsIn(output, paths) : [];
    const folders = isOne ? [] : new Set([output, ...files.map((file) => path.dirname(file))]);
    protectInputs([...inputs, ...originals, ...otherInputs], [...folders, ...files]);
  }
  planned.sort((a, b) => inNaturalOrder(a.photo, b.photo));
  const byPhoto = new Map(planned.map((shot) => [shot.photo, shot]));
  return { shots: byPhoto, passedOver, isOnePicture: isOne, whyEmpty: whyEmpty(request) };
}
