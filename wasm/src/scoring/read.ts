// Maps and masks from any input, as they are scored.
import { dataClassOf } from '../arguments.ts';
import type { Decodable } from '../input/decodable.ts';
import { prepareFile } from '../input/file.ts';
import { preparePixels, prepareValues } from '../input/memory.ts';
import { type Job, withCore } from '../runtime/core.ts';
import { snapshot } from '../runtime/snapshot.ts';
import { isSource } from '../runtime/source.ts';
import type { Saliency } from '../types.ts';
import type { MapInput } from './pairs.ts';

export async function prepareMap(job: Job, map: MapInput, role: string): Promise<Decodable> {
  if (isSource(map)) return prepareFile(job, map, role, {});
  const isRgba = dataClassOf(map).startsWith('Uint8') && map.data.length > map.width * map.height;
  if (isRgba) return preparePixels(job, map, role);
  return prepareValues(job, map, role);
}

/** A true mask as `evaluate` sees it: 1 on the object, and 0 elsewhere. */
export async function readMask(source: MapInput): Promise<Saliency> {
  const mask = snapshot(source);
  return withCore(async (job) => job.core.readMask((await prepareMap(job, mask, 'mask')).decode()));
}

export function readMap(source: MapInput): Promise<Saliency> {
  return withCore(async (job) =>
    job.core.readMap((await prepareMap(job, source, 'saliency map')).decode()),
  );
}
