// Open pictures that outlast the job that opened them.
import type { Picture as PictureHandle } from '../../built/simd128.js';
import { SaliencyError } from '../error.ts';
import type { Job, Kept } from '../runtime/core.ts';
import { snapshot } from '../runtime/snapshot.ts';
import type { Picture } from '../types.ts';
import { PictureTable } from './picture-table.ts';

/** A photo and its depth on the wasm heap. */
export interface OpenPicture {
  picture: PictureHandle;
  depthInfo: Picture['depth'];
}

const pictures = new PictureTable<Kept<PictureHandle> & Pick<OpenPicture, 'depthInfo'>>((kept) =>
  kept.release(),
);

export function keepPicture(job: Job, { picture, depthInfo }: OpenPicture): Picture {
  const { width, height } = picture;
  const facts = { width, height, depth: snapshot(depthInfo) };
  return pictures.add(facts, { ...job.keep(picture), depthInfo });
}

/** The job can finish even if the caller closes the Picture meanwhile. */
export function borrowPicture({ core, own }: Job, picture: Picture): OpenPicture {
  const kept = pictures.get(picture);
  if (kept.core !== core) {
    const message = 'This Picture was lost when an earlier call failed inside. Open it again.';
    throw new SaliencyError('internal', message);
  }
  return { picture: own(kept.handle.clone()), depthInfo: snapshot(kept.depthInfo) };
}
