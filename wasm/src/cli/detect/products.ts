// What `detect` can write for a picture.
import {
  blur,
  cutout,
  type Detection,
  type ObjectOptions,
  phosphenes,
  type Picture,
  type Pixels,
  type Saliency,
  type SalientObject,
  thumbnail,
  toJpeg,
  toPng,
  toWebp,
} from '../../index.ts';
import { withCore } from '../../runtime/core.ts';
import type { Keyed } from '../files/ours.ts';
import { toJson } from '../tables.ts';

export interface Size {
  width: number;
  height: number;
}

export type Format = 'png' | 'jpg' | 'webp' | 'json';

export interface Order {
  product: Product;
  format: Format;
  /** Whether JSON takes one line. */
  isLine?: boolean;
  quality?: number;
  size?: Size;
  maxSize?: number;
  background?: string;
  trim?: boolean | number;
  strength?: number;
  camera?: ObjectOptions['camera'];
}

export interface Materials {
  file: string;
  picture: Picture;
  map: Detection;
  /** Only for the products that list them. */
  objects: SalientObject[];
}

export type Content = Uint8Array | string;
type Maker = (materials: Materials, order: Omit<Order, 'product'>) => Promise<Content> | Content;

function drawn(draw: (...args: Parameters<Maker>) => Saliency | Promise<Pixels>): Maker {
  return async (materials, order) => {
    const picture = await draw(materials, order);
    if (order.format === 'png') return toPng(picture);
    return (order.format === 'jpg' ? toJpeg : toWebp)(picture, { quality: order.quality });
  };
}

function fitWithin({ width, height }: Size, maxSize = Infinity): Size {
  const scale = Math.min(1, maxSize / Math.max(width, height));
  const scaled = (side: number): number => Math.max(1, Math.round(side * scale));
  return { width: scaled(width), height: scaled(height) };
}

export const products = {
  map: drawn(({ map }) => map),
  mask: drawn(({ map }) => ({ ...map, data: map.data.map((value) => Number(value > 0.5)) })),
  cutout: drawn(({ picture, map }, { background, trim, size, maxSize }) =>
    cutout(picture, map, { background, trim, size, maxSize }),
  ),
  blur: drawn(({ picture, map }, { strength, maxSize }) =>
    blur(picture, map, { strength, maxSize }),
  ),
  thumbnail: drawn(({ picture, map }, { size = { width: 256, height: 256 }, maxSize }) =>
    thumbnail(picture, map, fitWithin(size, maxSize)),
  ),
  phosphenes: drawn(async ({ picture, map }) => {
    const isSmaller = map.width < picture.width || map.height < picture.height;
    return phosphenes(isSmaller ? await thumbnail(picture, map, map) : picture, map);
  }),
  boxes({ file: image, map, objects }, { isLine }) {
    const { width, height, method, confidence, depth } = map;
    const found = { image, width, height, method, confidence, depth, objects };
    return toJson(found satisfies Keyed<'boxes', unknown>, isLine ? 0 : undefined);
  },
  labels: ({ map, objects }) =>
    withCore(({ core }) => core.labelsToPng(objects, map.width, map.height)),
} satisfies Record<string, Maker>;

export type Product = keyof typeof products;
