// Scoring a folder laid out as the field's data sets are: RGB, depth and GT.
import { demand } from '../arguments.ts';
import type { DetectOptions } from '../detect.ts';
import { mergeScores, type Scores } from '../scoring/scores.ts';
import { type FolderKind, picturesIn, subfolder } from './folders.ts';
import { type PairFiles, Partners } from './names.ts';
import { Pool, type Tasks } from './pool.ts';
import { warn } from './terminal.ts';

type Settings = DetectOptions & { colorOnly?: boolean };

export interface Run {
  /** What the result is called. */
  name: string;
  /** Told each picture's own scores. */
  onPicture?: (mask: string, scores: Scores) => void;
}

/** A mask that cannot be scored is reported and left out, and makes the exit status 1. */
export class Dataset {
  readonly #folder: string;
  readonly #masks: string[];
  readonly #pool: Pool;
  readonly #warnings = new Set<string>();

  constructor(folder: string, threadCount?: number) {
    this.#folder = folder;
    this.#masks = picturesIn(this.#required('GT'));
    demand(this.#masks.length > 0, `"${this.#required('GT')}" holds no masks.`);
    this.#pool = new Pool(this.#masks.length, threadCount);
  }

  scoreMaps(folder: string, options: Settings, run: Run): Promise<Scores> {
    const { propagate, colorOnly = false, near, holes, range } = options;
    const maps = new Partners('map', picturesIn(folder));
    const results = propagate
      ? this.mapPairs(
          run.name,
          colorOnly,
          (files, mask, thread) =>
            thread.scorePropagatedMap(maps.of('mask', mask), files, mask, { near, holes, range }),
          [maps],
        )
      : this.#mapMasks(run.name, [maps], (mask, thread) =>
          thread.scoreMap(maps.of('mask', mask), mask),
        );
    return average(run, results);
  }

  async scoreMethod(options: Settings, run: Run): Promise<Scores> {
    const { colorOnly = false, ...settings } = options;
    const results = this.mapPairs(run.name, colorOnly, (files, mask, thread) =>
      thread.scoreMethod(files, mask, settings),
    );
    const withDepth = !colorOnly && subfolder(this.#folder, 'depth') !== undefined;
    await this.#pool.run((thread) => thread.checkOptions(settings, withDepth));
    if (!colorOnly && !withDepth) {
      this.#warnOnce(
        `"${this.#folder}" has no folder named depth, so only depth inside the photos is used.`,
      );
    }
    return average(run, results);
  }

  /** Without a depth folder, depth inside the photos is used if there is any. */
  mapPairs<Result>(
    label: string,
    colorOnly: boolean,
    work: (files: PairFiles, mask: string, thread: Tasks) => Promise<Result>,
    others: Partners[] = [],
  ): AsyncGenerator<[mask: string, result: Result]> {
    const photos = new Partners('photo', picturesIn(this.#required('RGB')));
    const depthFolder = colorOnly ? undefined : subfolder(this.#folder, 'depth');
    const depths =
      depthFolder === undefined ? undefined : new Partners('depth map', picturesIn(depthFolder));
    const partners = [photos, ...(depths ? [depths] : []), ...others];
    return this.#mapMasks(label, partners, (mask, thread) => {
      const photo = photos.of('mask', mask);
      const depth = colorOnly ? null : depths?.of('mask', mask);
      return work({ photo, depth }, mask, thread);
    });
  }

  #required(name: FolderKind): string {
    const folder = subfolder(this.#folder, name);
    demand(folder !== undefined, `"${this.#folder}" has no folder named ${name}.`);
    return folder;
  }

  async *#mapMasks<Result>(
    label: string,
    partners: Partners[],
    work: (mask: string, thread: Tasks) => Promise<Result>,
  ): AsyncGenerator<[mask: string, result: Result]> {
    yield* this.#pool.map(label, this.#masks, work);
    for (const file of partners.flatMap((files) => files.unclaimed())) {
      this.#warnOnce(`${file}: Not scored, for lack of a partner.`);
    }
  }

  #warnOnce(message: string): void {
    if (!this.#warnings.has(message)) warn(message);
    this.#warnings.add(message);
  }
}

async function average(
  { name, onPicture }: Run,
  results: AsyncIterable<[mask: string, scores: Scores]>,
): Promise<Scores> {
  let total: Scores | undefined;
  for await (const [mask, scores] of results) {
    onPicture?.(mask, scores);
    total = mergeScores(total, scores);
  }
  demand(total !== undefined, `Nothing could be scored for ${name}.`);
  return total;
}
