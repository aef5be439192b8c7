// Folders laid out as the field's data sets are: RGB, depth and GT.
import path from 'node:path';
import { demand } from '../../arguments.ts';
import { type FolderKind, picturesIn, subfolder } from '../files/folders.ts';
import { foldName, type PairFiles, Partners } from '../files/names.ts';
import { Pool, type Tasks } from '../pool.ts';
import { warnOnce } from '../terminal.ts';

/** Each folder's own name, or if those repeat, as in `NLPR/test` and `SIP/test`, one above it. */
function namesOf(folders: string[]): string[] {
  const paths = folders.map((folder) => path.resolve(folder).split(path.sep).reverse());
  const levels = (paths[0] ?? []).map((_, level) => paths.map((parts) => parts[level] ?? ''));
  const names = [...levels, paths.map((parts) => parts.toReversed().join(path.sep))].find(
    (level) => new Set(level.map(foldName)).size === folders.length,
  );
  demand(names !== undefined, 'A data set is named twice.');
  return names;
}

function required(folder: string, kind: FolderKind): string {
  const found = subfolder(folder, kind);
  demand(found !== undefined, `"${folder}" has no folder named ${kind}.`);
  return found;
}

function masksIn(folder: string): string[] {
  const masks = picturesIn(required(folder, 'GT'));
  demand(masks.length > 0, `"${required(folder, 'GT')}" holds no masks.`);
  return masks;
}

export function nameUnscored(files: Partners): void {
  for (const file of files.unclaimed()) warnOnce(`${file}: Not scored, for lack of a partner.`);
}

/** A mask that cannot be scored is reported and left out, and makes the exit status 1. */
export class Dataset {
  readonly name: string;
  readonly folder: string;
  readonly masks: string[];
  readonly pool: Pool;

  /** The sets share their threads. What they lack is found now, not after an hour's work. */
  static openAll(folders: string[], needsPhotos: boolean, threadCount?: number): Dataset[] {
    demand(folders.length > 0, 'Name the folder of a data set, or several.');
    const masks = folders.map(masksIn);
    if (needsPhotos) for (const folder of folders) required(folder, 'RGB');
    const pool = new Pool(Math.max(...masks.map(({ length }) => length)), threadCount);
    return namesOf(folders).map(
      (name, index) => new Dataset(name, folders[index] ?? '', masks[index] ?? [], pool),
    );
  }

  private constructor(name: string, folder: string, masks: string[], pool: Pool) {
    this.name = name;
    this.folder = folder;
    this.masks = masks;
    this.pool = pool;
  }

  get depthFolder(): string | undefined {
    return subfolder(this.folder, 'depth');
  }

  mapMasks<Result>(
    label: string,
    work: (mask: string, thread: Tasks) => Promise<Result>,
  ): AsyncGenerator<[mask: string, result: Result]> {
    return this.pool.map(`${this.name}, ${label}`, this.masks, work);
  }

  /** Without a depth folder, depth inside the photos is used if there is any. */
  async *mapPairs<Result>(
    label: string,
    colorOnly: boolean,
    work: (files: PairFiles, mask: string, thread: Tasks) => Promise<Result>,
  ): AsyncGenerator<[mask: string, result: Result]> {
    const photos = new Partners('photo', picturesIn(required(this.folder, 'RGB')));
    const depthFolder = colorOnly ? undefined : this.depthFolder;
    const depths =
      depthFolder === undefined ? undefined : new Partners('depth map', picturesIn(depthFolder));
    if (!colorOnly && !depths) {
      warnOnce(
        `"${this.folder}" has no folder named depth, so only depth inside the photos is used.`,
      );
    }
    yield* this.mapMasks(label, (mask, thread) => {
      const photo = photos.of('mask', mask);
      const depth = colorOnly ? null : depths?.of('mask', mask);
      return work({ photo, depth }, mask, thread);
    });
    nameUnscored(photos);
    if (depths) nameUnscored(depths);
  }
}
