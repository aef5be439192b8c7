import {
  blur,
  cutout,
  type Pixels,
  readDepth,
  readImage,
  toJpeg,
  toPng,
  toWebp,
} from 'rgbd-saliency';
import { previewDepth } from 'rgbd-saliency/explain';
import { gray, paintMap } from '../color.ts';
import type { Size } from '../size.ts';
import { bitmapOf, shrink } from './canvas.ts';
import * as painters from './painters.ts';
import { listObjects, objectsOf, summarize } from './readings.ts';
import { previewSide, type Recipe, type Subject } from './subject.ts';

export interface CutoutDrawing {
  kind: 'cutout';
  background?: string;
  trim?: boolean;
  /** One of the listed objects, counted from 1. */
  object?: number;
}

export type Drawing =
  | { kind: 'overlay' | 'saliency' | 'heat' | 'boxes' }
  | CutoutDrawing
  | { kind: 'blur'; strength: number }
  | { kind: 'thumbnail'; shape: Size; centered: boolean }
  | { kind: 'implant'; across: number; plain: boolean }
  /** Without `opacity`, it is not laid over the photo. */
  | { kind: 'depth'; opacity?: number };

const formats = {
  png: { encode: toPng, type: 'image/png' },
  jpg: { encode: toJpeg, type: 'image/jpeg' },
  webp: { encode: toWebp, type: 'image/webp' },
};

/** Without `maxSize`, it has the photo's full size. */
export async function paint(
  subject: Subject,
  drawing: Drawing,
  recipe: Recipe,
  maxSize?: number,
): Promise<Pixels> {
  const picture = await subject.pictureFor(recipe.depth);
  const photo = async () => (maxSize ? subject.preview : readImage(picture));
  const map = async (isSmall = Boolean(maxSize)) =>
    (await (isSmall ? subject.resultOf(recipe) : subject.compute(recipe))).map;
  switch (drawing.kind) {
    case 'overlay':
      return painters.paintSpotlight(await photo(), await map());
    case 'saliency':
      return paintMap(await map(), gray);
    case 'heat':
      return paintMap(await map());
    case 'boxes':
      return painters.paintBoxes(await readImage(picture), await listObjects(subject, recipe));
    case 'cutout': {
      const { background, object: number } = drawing;
      const trim = drawing.trim && !(await summarize(subject, recipe)).isEmpty;
      const object = number ? (await objectsOf(subject, recipe))[number - 1] : undefined;
      const saliency = await (object ? map(true) : map());
      return cutout(picture, saliency, { background, trim, object, maxSize });
    }
    case 'blur':
      return blur(picture, await map(), { strength: drawing.strength, maxSize });
    case 'thumbnail':
      return painters.paintThumbnail(await photo(), await map(), drawing.shape, drawing.centered);
    case 'implant':
      return painters.paintImplant(await photo(), await map(), drawing.across, drawing.plain);
    case 'depth': {
      const depth = await (maxSize ? previewDepth(picture, maxSize) : readDepth(picture));
      if (!depth) return photo();
      const layer = painters.paintDepth(depth);
      const { opacity } = drawing;
      return opacity === undefined ? layer : painters.paintOver(await photo(), layer, opacity);
    }
  }
}

/** For the screen, with a longer side of at most `side`. */
export async function draw(
  subject: Subject,
  drawing: Drawing,
  recipe: Recipe,
  side = previewSide,
): Promise<ImageBitmap> {
  return bitmapOf(shrink(await paint(subject, drawing, recipe, side), side));
}

/** A file at the photo's full size. */
export async function save(
  subject: Subject,
  drawing: Drawing,
  recipe: Recipe,
  format: keyof typeof formats,
): Promise<Blob> {
  const { encode, type } = formats[format];
  const picture =
    drawing.kind === 'saliency'
      ? (await subject.compute(recipe)).map
      : await paint(subject, drawing, recipe);
  return new Blob([await encode(picture)], { type });
}
