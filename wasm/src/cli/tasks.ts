// The work on one picture, which any of the pool's threads may do.
import {
  detect,
  type DetectOptions,
  evaluate,
  type MethodInfo,
  methods,
  open,
  refine,
  type Scores,
} from '../index.ts';
import { readMapFor, readMask } from '../scoring/read.ts';
import { type Order, products } from './detect/products.ts';
import type { Pair, PairFiles } from './files/names.ts';

export { scoreTrials } from './scoring/trials.ts';
export { makeProduct } from './detect/make.ts';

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

/**
 * Tries the options on a tiny picture, so that a fault in them is reported once, not per file.
 * Returns the method that they choose.
 */
export async function checkOptions(
  { method, weights, steps, box, points = [] }: DetectOptions,
  withDepth: boolean,
  order?: Order,
): Promise<MethodInfo | undefined> {
  const choice = box || points.length > 0 ? [{ x: 0, y: 0 }] : [];
  const photo = { width: 2, height: 2, data: new Uint8Array(16).fill(255) };
  const depth = { width: 2, height: 2, data: new Float32Array([1, 2, 3, 4]) };
  const picture = await open(photo, withDepth ? depth : null);
  try {
    const map = await detect(picture, undefined, { method, weights, steps, points: choice });
    map.data.fill(1);
    if (order) await products[order.product]({ file: '', picture, map, objects: [] }, order);
    return (await methods()).find(({ name }) => name === map.method);
  } finally {
    picture.close();
  }
}
