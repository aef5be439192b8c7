// Every map that the two sources' experiments compare, for one picture.
import {
  detect,
  type DetectOptions,
  type DepthOptions,
  evaluate,
  fundamentalMaps,
  fuse,
  open,
  type Picture,
  readMask,
  refine,
  type Saliency,
  type Scores,
} from '../index.ts';
import type { PairFiles } from './names.ts';

const comparisonMethods = ['bsca', 'mb+', 'lmh', 'acsd', 'gp', 'lbe'] as const;
export const methods = [...comparisonMethods, 'deep-fusion', 'pixel-fusion'] as const;

const fusions = ['linear', 'crf', 'mca', 'cnn'] as const;
const mapSets = ['fundamental', 'sophisticated'] as const;
export const fusionNames = mapSets.flatMap((set) => fusions.map((fusion) => `${set} ${fusion}`));

const noPriors = { depthPrior: false, centerPrior: false };

/** The methods with steps left out, as the slides on LBE compare them. */
export const variants = {
  'lmh depth contrast': {
    method: 'lmh',
    steps: { ...noPriors, color: false, grouping: false, objectPrior: false },
  },
  'gp depth contrast': {
    method: 'gp',
    steps: {
      color: false,
      depthPrior: false,
      orientationPrior: false,
      backgroundPrior: false,
      optimization: false,
    },
  },
  'acsd depth contrast': { method: 'acsd', steps: noPriors },
  'lbe alone': { method: 'lbe', steps: { ...noPriors, backgroundPrior: false, grabCut: false } },
  'lbe with priors': { method: 'lbe', steps: { grabCut: false } },
} satisfies Record<string, DetectOptions>;

export const propagated = (name: string): string => `${name} + LP`;

async function* makeMaps(picture: Picture): AsyncGenerator<[name: string, map: Saliency]> {
  const run = (options: DetectOptions): Promise<Saliency> => detect(picture, undefined, options);

  const sophisticated: Record<string, Saliency> = {};
  for (const method of methods) {
    const map = await run({ method, propagate: false });
    if (comparisonMethods.some((name) => name === method)) sophisticated[method] = map;
    yield [method, map];
    yield [propagated(method), await run({ method, propagate: true })];
  }
  const sets = { fundamental: await fundamentalMaps(picture), sophisticated };
  for (const set of mapSets) {
    for (const method of fusions) {
      const map = await fuse(sets[set], { method });
      yield [`${set} ${method}`, map];
      yield [propagated(`${set} ${method}`), await refine(map, picture)];
    }
  }
  for (const [name, options] of Object.entries(variants)) yield [name, await run(options)];
}

/** The scores of every map, by its name. */
export async function scoreTrials(
  files: PairFiles,
  maskFile: string,
  depthOptions: DepthOptions,
): Promise<Map<string, Scores>> {
  const scores = new Map<string, Scores>();
  const mask = await readMask(maskFile);
  const picture = await open(files.photo, files.depth, depthOptions);
  try {
    for await (const [name, saliency] of makeMaps(picture)) {
      scores.set(name, await evaluate([{ saliency, mask }]));
    }
  } finally {
    picture.close();
  }
  return scores;
}
