// What `detect` can write for a picture.
import {
  cutout,
  type Detection,
  objects,
  phosphenes,
  type Pixels,
  type Saliency,
  thumbnail,
  toPng,
} from '../index.ts';
import type { Keyed } from './marks.ts';
import { toJson } from './tables.ts';

export interface Size {
  width: number;
  height: number;
}

type Maker = (map: Detection, photo: string, size: Size) => Promise<Uint8Array | string>;

const png =
  (draw: (...args: Parameters<Maker>) => Saliency | Promise<Pixels>): Maker =>
  async (...args) =>
    toPng(await draw(...args));

export const products = {
  map: png((map) => map),
  mask: png((map) => ({ ...map, data: map.data.map((value) => Number(value > 0.5)) })),
  cutout: png((map, photo) => cutout(photo, map)),
  thumbnail: png((map, photo, size) => thumbnail(photo, map, size)),
  phosphenes: png((map, photo) => phosphenes(photo, map)),
  async boxes(map, image) {
    const { width, height, method, depth } = map;
    const found = { image, width, height, method, depth, objects: await objects(map) };
    return toJson(found satisfies Keyed<'boxes', unknown>);
  },
} satisfies Record<string, Maker>;

export type Product = keyof typeof products;

export const extensionOf = (product: Product): string => (product === 'boxes' ? '.json' : '.png');
