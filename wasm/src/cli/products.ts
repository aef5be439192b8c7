// What `detect` can write for a picture.
import {
  cutout,
  type Detection,
  objects,
  phosphenes,
  type Picture,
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

interface Materials {
  map: Detection;
  picture: Picture;
  file: string;
  size: Size;
}

type Maker = (materials: Materials) => Promise<Uint8Array | string>;

const png =
  (draw: (materials: Materials) => Saliency | Promise<Pixels>): Maker =>
  async (materials) =>
    toPng(await draw(materials));

export const products = {
  map: png(({ map }) => map),
  mask: png(({ map }) => ({ ...map, data: map.data.map((value) => Number(value > 0.5)) })),
  cutout: png(({ map, picture }) => cutout(picture, map)),
  thumbnail: png(({ map, picture, size }) => thumbnail(picture, map, size)),
  phosphenes: png(({ map, picture }) => phosphenes(picture, map)),
  async boxes({ map, file: image }) {
    const { width, height, method, confidence, depth } = map;
    const found = { image, width, height, method, confidence, depth, objects: await objects(map) };
    return toJson(found satisfies Keyed<'boxes', unknown>);
  },
} satisfies Record<string, Maker>;

export type Product = keyof typeof products;

export const extensionOf = (product: Product): string => (product === 'boxes' ? '.json' : '.png');
