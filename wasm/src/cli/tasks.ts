// The work on one picture, which any of the pool's threads may do.
import { detect, type DetectOptions, evaluate, refine, type Scores } from '../index.ts';
import { readMapFor, readMask } from '../scoring/read.ts';
import type { Pair, PairFiles } from './names.ts';

export { scoreTrials } from './trials.ts';
export { checkOptions, makeProduct } from './make.ts';

/** With a `pair`, the map is first propagated on it. */
export async function scoreMap(
  mapFile: string,
  maskFile: string,
  pair?: Pair,
): Promise<{ scores: Scores; isResized: boolean }> {
  const mask = await readMask(maskFile);
  const { saliency: map, isResized } = await readMapFor(mapFile, mask);
  const propagate = ({ photo, depth, ...options }: Pair) => refine(map, photo, depth, options);
  const saliency = pair ? await propagate(pair) : map;
  return { scores: await evaluate([{ saliency, mask }]), isResized };
}

export async function scoreMethod(
  { photo, depth }: PairFiles,
  mask: string,
  options: DetectOptions,
): Promise<Scores> {
  return evaluate([{ saliency: await detect(photo, depth, options), mask }]);
}
