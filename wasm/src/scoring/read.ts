// Maps and masks from any input, as they are scored.
import { withCore } from '../runtime/core.ts';
import { snapshot } from '../runtime/snapshot.ts';
import type { Saliency } from '../types.ts';
import type { MapInput } from './pairs.ts';
import { prepareMap } from './prepare.ts';

/** A true mask as `evaluate` sees it: 1 on the object, and 0 elsewhere. */
export async function readMask(source: MapInput): Promise<Saliency> {
  const mask = snapshot(source);
  return withCore(async (job) => job.core.readMask((await prepareMap(job, mask, 'mask')).decode()));
}

/** A saliency map at the size of its mask. */
export function readMapFor(
  source: MapInput,
  mask: Saliency,
): Promise<{ saliency: Saliency; isResized: boolean }> {
  return withCore(async (job) =>
    job.core.readMapFor((await prepareMap(job, source, 'saliency map')).decode(), mask),
  );
}
