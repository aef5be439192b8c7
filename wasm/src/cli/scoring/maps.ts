// Someone else's saliency maps, as `--maps` names them.
import { existsSync } from 'node:fs';
import { demand } from '../../arguments.ts';
import { picturesIn, subfolderNamed } from '../files/folders.ts';
import { foldName, Partners, sharedNameOf, stemOf } from '../files/names.ts';
import { warn } from '../terminal.ts';
import { type Dataset, nameUnscored } from './dataset.ts';

export const mapsHelp = `      --maps NAME=FOLDER your own maps (may be repeated); for several data sets,
                         FOLDER has a subfolder with the name of each`;

/** Every run of whole words in a name, by the pattern that leaves it out: `*_sal_fuse`. */
function* partsOf(stem: string): Generator<[pattern: string, part: string]> {
  const gaps = [...stem.matchAll(/[_. -]/g)].map(({ index }) => index);
  for (const start of [0, ...gaps.map((gap) => gap + 1)]) {
    for (const end of [...gaps, stem.length].filter((place) => place > start)) {
      yield [`${stem.slice(0, start)}*${stem.slice(end)}`, stem.slice(start, end)];
    }
  }
}

/**
 * Networks add words of their own to each name. Where the usual rules pair few of the masks, and
 * one pattern pairs most of them, that pattern is used.
 */
function pairWith(masks: string[], maps: string[], folder: string): Partners {
  const usual = new Partners('map', maps);
  const isMost = (count: number): boolean => count > masks.length / 2;
  if (isMost(masks.filter((mask) => usual.has('mask', mask)).length)) return usual;

  const wanted = new Set(
    masks.flatMap((mask) => [foldName(stemOf(mask)), sharedNameOf('mask', mask)]),
  );
  const namesByPattern = new Map<string, Map<string, string>>();
  for (const map of maps) {
    for (const [pattern, part] of partsOf(stemOf(map))) {
      if (!wanted.has(foldName(part))) continue;
      const names = namesByPattern.get(pattern) ?? new Map<string, string>();
      namesByPattern.set(pattern, names.set(map, part));
    }
  }
  const fitting = [...namesByPattern].filter(([, { size }]) => isMost(size));
  // `a_gt_net` fits `a_gt` in two ways that mean the same.
  const choices = new Map(fitting.map(([pattern, names]) => [String([...names.keys()]), pattern]));
  demand(
    choices.size < 2,
    `The maps in "${folder}" could be "${[...choices.values()].join('" or "')}". Keep one kind.`,
  );
  const names = fitting[0]?.[1];
  return new Partners('map', maps, (map) => names?.get(map) ?? stemOf(map));
}

function shareNames(datasets: Dataset[]): boolean {
  const names = datasets.flatMap(({ masks }) => [
    ...new Set(masks.map((mask) => sharedNameOf('mask', mask))),
  ]);
  return new Set(names).size < names.length;
}

/** One model's maps, for one data set or several. */
export class Maps {
  readonly name: string;
  readonly #bySet = new Map<Dataset, Partners>();
  #resizedCount = 0;

  /** `argument` is `NAME=FOLDER`, or a folder that is its own name. */
  constructor(argument: string, datasets: Dataset[]) {
    const named = existsSync(argument) ? null : /^([^=]+)=(.*)$/s.exec(argument);
    const [, name = argument, folder = argument] = named ?? [];
    this.name = name;

    const loose = picturesIn(folder);
    const looksInside = datasets.length > 1 || loose.length === 0;
    for (const dataset of looksInside ? datasets : []) {
      const own = subfolderNamed(folder, [dataset.name]);
      if (own) this.#bySet.set(dataset, pairWith(dataset.masks, picturesIn(own), own));
    }
    if (this.#bySet.size === 0) this.#shareOut(loose, folder, datasets);
    for (const dataset of datasets.filter((set) => !this.#bySet.has(set))) {
      warn(`"${folder}" has no folder named ${dataset.name}, so ${name} is not scored on it.`);
    }
  }

  covers(dataset: Dataset): boolean {
    return this.#bySet.has(dataset);
  }

  /** Throws if the mask has no map, or several. */
  fileFor(dataset: Dataset, mask: string): string {
    const file = this.#bySet.get(dataset)?.find('mask', mask);
    demand(file !== undefined, `It has no map of the same name from ${this.name}.`);
    return file;
  }

  countResized(): void {
    this.#resizedCount++;
  }

  /** Says what was left over, and what was changed. */
  report(): void {
    for (const maps of new Set(this.#bySet.values())) nameUnscored(maps);
    const count = this.#resizedCount;
    if (count === 1) warn(`${this.name}: 1 map was resized to its mask.`);
    if (count > 1) warn(`${this.name}: ${count} maps were resized to their masks.`);
  }

  #shareOut(maps: string[], folder: string, datasets: Dataset[]): void {
    const subfolders = datasets.map(({ name }) => name).join(', ');
    demand(maps.length > 0, `"${folder}" holds no maps, and no folder named ${subfolders}.`);
    demand(
      !shareNames(datasets),
      `The data sets' pictures share names, so "${folder}" needs a folder for each: ${subfolders}.`,
    );
    const allMasks = datasets.flatMap(({ masks }) => masks);
    const partners = pairWith(allMasks, maps, folder);
    for (const dataset of datasets) this.#bySet.set(dataset, partners);
  }
}

/** `taken` are the names of the other rows. */
export function openMaps(args: string[], datasets: Dataset[], taken: string[]): Maps[] {
  const names = new Set(taken);
  return args.map((argument) => {
    const maps = new Maps(argument, datasets);
    demand(
      !names.has(maps.name),
      `Two rows would be named "${maps.name}". Name the maps otherwise, with --maps NAME=FOLDER.`,
    );
    names.add(maps.name);
    return maps;
  });
}
