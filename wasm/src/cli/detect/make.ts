// From one photo's files to what `detect` writes for it.
import { demand } from '../../arguments.ts';
import {
  detect,
  type Detection,
  type DetectOptions,
  objects,
  open,
  type Picture,
  type SalientObject,
} from '../../index.ts';
import type { PairFiles } from '../files/names.ts';
import { type Content, type Order, type Product, products } from './products.ts';
import { type Reason, whyNotAPhoto } from './sorting.ts';

/** What a frame hands on to the next. */
export interface Trail extends Pick<Detection, 'state'> {
  objects: SalientObject[];
}

export interface Work extends PairFiles {
  /** Look first whether the file is a photo at all. */
  isDoubted: boolean;
  previous?: Trail | undefined;
}

export interface Made extends Pick<Detection, 'method' | 'confidence'> {
  content: Content;
  hadDepth: boolean;
  trail: Trail;
}

export type Outcome = Made | { passedOver: Reason };

/** To these a map is only a guide. A large photo's whole map would cost time, and show no more. */
const drawnFromPhoto: Product[] = ['cutout', 'blur', 'thumbnail'];
const guideSize = 1280;

async function makeFrom(
  picture: Picture,
  { photo: file, previous }: Work,
  options: DetectOptions,
  order: Order,
): Promise<Made> {
  const { product, maxSize, camera } = order;
  demand(!camera || picture.depth !== null, 'It has no depth, which --camera needs.');
  const map = await detect(picture, undefined, {
    ...options,
    maxSize: drawnFromPhoto.includes(product) ? guideSize : maxSize,
    // A box or points are places in the first frame. From there the object is followed.
    ...(previous && { previous: { state: previous.state }, box: undefined, points: [] }),
  });
  const depth = picture.depth ? picture : undefined;
  const masks = product === 'labels';
  const found =
    masks || product === 'boxes'
      ? await objects(map, { depth, camera, masks, previous: previous?.objects })
      : [];
  const { method, confidence, state } = map;
  const content = await products[product]({ file, picture, map, objects: found }, order);
  return { content, hadDepth: !!depth, method, confidence, trail: { state, objects: found } };
}

export async function makeProduct(
  work: Work,
  { near, holes, range, ...options }: DetectOptions,
  order: Order,
): Promise<Outcome> {
  const { photo, depth, isDoubted } = work;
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
    return passedOver ? { passedOver } : await makeFrom(picture, work, options, order);
  } finally {
    picture.close();
  }
}
