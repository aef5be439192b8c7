import { dataClassOf } from '../arguments.ts';
import type { Decodable } from '../input/decodable.ts';
import { prepareFile } from '../input/file.ts';
import { preparePixels, prepareValues } from '../input/memory.ts';
import type { Job } from '../runtime/core.ts';
import { isSource } from '../runtime/source.ts';
import type { MapInput } from './pairs.ts';

export async function prepareMap(job: Job, map: MapInput, role: string): Promise<Decodable> {
  if (isSource(map)) return prepareFile(job, map, role, {});
  const isRgba = dataClassOf(map).startsWith('Uint8') && map.data.length > map.width * map.height;
  if (isRgba) return preparePixels(job, map, role);
  return prepareValues(job, map, role);
}
