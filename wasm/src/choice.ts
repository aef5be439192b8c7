import { demand, hasNumbers } from './arguments.ts';
import { readOptions } from './options.ts';
import type { Box } from './types.ts';

/** A click, in the photo's pixels. */
export interface Point {
  x: number;
  y: number;
  /** Whether it is on the object. By default it is. */
  keep?: boolean;
}

/** Which object to find, in place of what stands out. */
export interface Choice {
  /** Around the object, in the photo's pixels. */
  box?: Box;
  points?: readonly Point[];
}

/** Whether they lie on the photo is checked once that is open. */
export function checkChoice({ box, points = [] }: Choice): void {
  if (box !== undefined) {
    demand(
      hasNumbers(box, ['x', 'y', 'width', 'height']),
      'box must be { x, y, width, height }, in pixels.',
    );
    demand(box.width > 0 && box.height > 0, `The box is empty: it is ${box.width}×${box.height}.`);
  }
  const list: unknown = points;
  demand(Array.isArray(list), 'points must be a list, as in [{ x: 120, y: 80 }].');
  for (const point of points) {
    demand(hasNumbers(point, ['x', 'y']), 'Each point must be { x, y }, in pixels.');
    const { keep = true } = readOptions(point, 'a point', ['x', 'y', 'keep']);
    demand(typeof keep === 'boolean', "A point's keep must be true or false.");
  }
}
