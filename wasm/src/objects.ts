import { checkSaliency, demand } from './arguments.ts';
import { readOptions } from './options.ts';
import { computeOn } from './runtime/core.ts';
import type { Box, Saliency } from './types.ts';

/** One connected part of a saliency map, measured in the map's pixels. */
export interface SalientObject {
  box: Box;
  /** The centroid. The first pixel's centre is at 0.5, 0.5. */
  center: { x: number; y: number };
  area: number;
  /** Its mean saliency, from 0 to 1. */
  score: number;
}

/** The options of `objects`. */
export interface ObjectOptions {
  /** Saliency above this belongs to an object. By default 0.5. */
  threshold?: number;
}

/** The things that stand out, best first. The list is empty when nothing does. */
export async function objects(
  saliency: Saliency,
  options?: ObjectOptions,
): Promise<SalientObject[]> {
  const { threshold = 0.5 } = readOptions(options, 'objects', ['threshold']);
  demand(
    Number.isFinite(threshold) && threshold >= 0 && threshold < 1,
    'The threshold must be at least 0 and below 1.',
  );
  return computeOn(saliency, (core, map) => {
    checkSaliency(map);
    return core.objects(map, threshold);
  });
}
