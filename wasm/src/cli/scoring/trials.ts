// Every map that the two sources' experiments compare, for one picture.
import {
  detect,
  type DetectOptions,
  evaluate,
  fundamentalMaps,
  fuse,
  type Method,
  type MethodInfo,
  methods,
  open,
  type Picture,
  readMask,
  refine,
  type Saliency,
  type Scores,
} from '../../index.ts';
import { readMapFor } from '../../scoring/read.ts';
import type { Pair } from '../files/names.ts';

/** A method, a fusion or someone's maps. Each is scored without and with propagation. */
export interface Entrant {
  name: string;
  /** Whether propagation is a part of it. */
  propagates?: boolean;
}

/** Without propagation, then with it. The bare name means what it does everywhere else. */
export function rowNamesOf({ name, propagates }: Entrant): [string, string] {
  return propagates ? [`${name} without LP`, name] : [name, `${name} + LP`];
}

/** `propagate` is what was asked for, if anything. */
export function rowNameOf(entrant: Entrant, propagate = entrant.propagates): string {
  return rowNamesOf(entrant)[propagate ? 1 : 0];
}

/** The maps that the trained fusions take. */
const fusedMethods: Method[] = ['bsca', 'mb+', 'lmh', 'acsd', 'gp', 'lbe'];

export const mapSets = ['fundamental', 'sophisticated'] as const;

export const fusionsOf = (set: string) =>
  (['linear', 'crf', 'mca', 'cnn'] as const).map((method) => ({
    name: `${set} ${method}`,
    method,
  }));

/** With every step off, these leave the depth contrast that the slides on LBE compare with. */
export const contrastMethods: Method[] = ['lmh', 'gp', 'acsd'];

/** The methods with steps left out, by the names of their rows. */
export function variantsOf(table: MethodInfo[]): Record<string, DetectOptions> {
  const keeping = (method: Method, kept: string[] = []): DetectOptions => {
    const steps = table.find(({ name }) => name === method)?.steps ?? [];
    return { method, steps: Object.fromEntries(steps.map((step) => [step, kept.includes(step)])) };
  };
  return {
    ...Object.fromEntries(contrastMethods.map((name) => [`${name} depth contrast`, keeping(name)])),
    'lbe alone': keeping('lbe', ['fill', 'gap']),
    'lbe with priors': { method: 'lbe', steps: { grabCut: false } },
  };
}

type NamedMaps = AsyncGenerator<[name: string, map: Saliency]>;

async function* andRefined(entrant: Entrant, map: Saliency, picture: Picture): NamedMaps {
  const [plain, propagated] = rowNamesOf(entrant);
  yield [plain, map];
  yield [propagated, await refine(map, picture)];
}

async function* makeMaps(picture: Picture): NamedMaps {
  const run = (options: DetectOptions): Promise<Saliency> => detect(picture, undefined, options);

  const table = await methods();
  const sophisticated: Record<string, Saliency> = {};
  for (const entrant of table) {
    const [method, [plain, propagated]] = [entrant.name, rowNamesOf(entrant)];
    const map = await run({ method, propagate: false });
    if (fusedMethods.includes(method)) sophisticated[method] = map;
    yield [plain, map];
    yield [propagated, await run({ method, propagate: true })];
  }
  const sets = { fundamental: await fundamentalMaps(picture), sophisticated };
  for (const set of mapSets) {
    for (const fusion of fusionsOf(set)) {
      yield* andRefined(fusion, await fuse(sets[set], { method: fusion.method }), picture);
    }
  }
  for (const [name, options] of Object.entries(variantsOf(table))) yield [name, await run(options)];
}

/** The scores of every map by its name, and which of the `guests` had to be resized. */
export async function scoreTrials(
  { photo, depth, ...depthOptions }: Pair,
  maskFile: string,
  guests: { name: string; file: string }[],
): Promise<{ scores: Map<string, Scores>; resized: string[] }> {
  const scores = new Map<string, Scores>();
  const resized: string[] = [];
  const mask = await readMask(maskFile);
  const score = async (maps: NamedMaps): Promise<void> => {
    for await (const [name, saliency] of maps) {
      scores.set(name, await evaluate([{ saliency, mask }]));
    }
  };
  const picture = await open(photo, depth, depthOptions);
  try {
    await score(makeMaps(picture));
    for (const guest of guests) {
      const { saliency, isResized } = await readMapFor(guest.file, mask);
      if (isResized) resized.push(guest.name);
      await score(andRefined(guest, saliency, picture));
    }
  } finally {
    picture.close();
  }
  return { scores, resized };
}
