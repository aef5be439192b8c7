import type { RoleClues } from '../../built/simd128.js';
import { demand } from '../arguments.ts';
import { withCore } from '../runtime/core.ts';
import { snapshot } from '../runtime/snapshot.ts';
import type { Picture, Source } from '../types.ts';
import { prepareFile } from './file.ts';
import { borrowPicture } from './kept.ts';

/** What a file is for. A photo may hold its own depth. */
export type Role = 'photo' | 'depth' | 'mask';

/**
 * Tells photos, depth maps and masks apart, by their content and by how they agree with each other.
 * Where it is unsure, a file is a photo.
 */
export async function guessRoles(files: Source[]): Promise<Role[]> {
  demand(Array.isArray(files), 'Give guessRoles a list of files.');
  const sources = snapshot(files);
  return withCore(async (job) => {
    const clues: RoleClues[] = [];
    for (const source of sources) {
      const file = await prepareFile(job, source, 'picture', {});
      clues.push(job.own(new job.core.RoleClues(file.decode())));
    }
    return job.core.guessRoles(clues);
  });
}

/** Whether the photo is grey, or coloured as depth is. It decodes nothing, unlike `guessRoles`. */
export function hasDepthColors(picture: Picture): Promise<boolean> {
  return withCore((job) => job.core.hasDepthColors(borrowPicture(job, picture).picture));
}
