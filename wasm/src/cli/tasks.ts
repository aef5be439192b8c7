// The work on one picture, which any of the pool's threads may do.
import {
  detect,
  type Detection,
  type DetectOptions,
  evaluate,
  open,
  type Picture,
  refine,
  type Scores,
} from '../index.ts';
import { readMapFor, readMask } from '../scoring/read.ts';
import type { Pair, PairFiles } from './names.ts';
import { type Product, products, type Size } from './products.ts';
import { type Reason, whyNotAPhoto } from './sorting.ts';

export { scoreTrials } from './trials.ts';

/** Tries the options on a tiny picture, so that a fault in them is reported once, not per file. */
export async function checkOptions(options: DetectOptions, withDepth: boolean): Promise<void> {
  const { method, weights, steps, box, points = [] } = options;
  const choice = box || points.length > 0 ? [{ x: 0, y: 0 }] : [];
  const photo = { width: 2, height: 2, data: new Uint8Array(16) };
  const depth = { width: 2, height: 2, data: new Float32Array([1, 2, 3, 4]) };
  await detect(photo, withDepth ? depth : null, { method, weights, steps, points: choice });
}

export interface Order {
  product: Product;
  size: Size;
  /** Look first whether the file is a photo at all. */
  isDoubted: boolean;
}

export type Outcome =
  | ({ content: Uint8Array | string; hadDepth: boolean } & Pick<Detection, 'method' | 'confidence'>)
  | { passedOver: Reason };

export async function makeProduct(
  { photo, depth }: PairFiles,
  { near, holes, range, ...options }: DetectOptions,
  { product, size, isDoubted }: Order,
): Promise<Outcome> {
  let picture: Picture;
  try {
    picture = await open(photo, depth, { near, holes, range });
  } catch (error) {
    const passedOver = isDoubted && (await whyNotAPhoto(photo));
    if (passedOver) return { passedOver };
    throw error;
  }
  try {
    const passedOver = isDoubted && (await whyNotAPhoto(photo, picture));
    if (passedOver) return { passedOver };
    const map = await detect(picture, undefined, options);
    const content = await products[product]({ map, picture, file: photo, size });
    return {
      content,
      hadDepth: map.depth !== null,
      method: map.method,
      confidence: map.confidence,
    };
  } finally {
    picture.close();
  }
}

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
