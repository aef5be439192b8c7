// What the page wants to know of a map, without the map.
import { type Box, objects, type SalientObject } from 'rgbd-saliency';
import type { Place } from '../size.ts';
import type { Recipe, Subject } from './subject.ts';

export interface Summary {
  milliseconds: number;
  confidence: number | null;
  isEmpty: boolean;
}

export interface ListedObject {
  /** In the photo's pixels. */
  box: Box;
  label: string;
}

export async function summarize(subject: Subject, recipe: Recipe): Promise<Summary> {
  const { map, milliseconds } = await subject.resultOf(recipe);
  return { milliseconds, confidence: map.confidence, isEmpty: (await objects(map)).length === 0 };
}

export async function isSalientAt(
  subject: Subject,
  recipe: Recipe,
  { x, y }: Place,
): Promise<boolean> {
  const { width, height, data } = (await subject.resultOf(recipe)).map;
  const column = Math.floor((x * width) / subject.picture.width);
  const row = Math.floor((y * height) / subject.picture.height);
  return (data[row * width + column] ?? 0) > 0.5;
}

/** Always from the screen's map, so that a saved picture has the screen's objects and scores. */
export async function objectsOf(subject: Subject, recipe: Recipe): Promise<SalientObject[]> {
  const picture = await subject.pictureFor(recipe.depth);
  const { map } = await subject.resultOf(recipe);
  return objects(map, { masks: true, depth: picture.depth ? picture : undefined });
}

export async function listObjects(subject: Subject, recipe: Recipe): Promise<ListedObject[]> {
  const zoom = subject.picture.width / subject.preview.width;
  return (await objectsOf(subject, recipe)).map(({ box, score, distance }) => ({
    box: { x: zoom * box.x, y: zoom * box.y, width: zoom * box.width, height: zoom * box.height },
    label:
      score.toFixed(2) + (distance === undefined ? '' : ` at ${Number(distance.toPrecision(4))}`),
  }));
}
