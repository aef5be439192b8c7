import { signal } from '@preact/signals';
import type { Method, MethodInfo } from 'rgbd-saliency';

export const quick = 'pixel-fusion';
export const best = 'semantic-fusion';

/** The package's `methods()`. It is filled before the first picture opens. */
export const methodTable = signal<MethodInfo[]>([]);

export function infoOf(method: Method): MethodInfo | undefined {
  return methodTable.value.find(({ name }) => name === method);
}

export const methodNotes: Record<Method, { title: string; idea: string; isBaseline?: true }> = {
  [quick]: { title: 'Quick', idea: 'pixel-fusion, a small network.' },
  [best]: { title: 'Best', idea: 'semantic-fusion knows objects.' },
  'deep-fusion': { title: 'Deep Fusion', idea: 'A CNN on regions’ contrasts.' },
  lbe: { title: 'LBE', idea: 'Background on most sides.' },
  acsd: { title: 'ACSD', idea: 'Depth contrast along eight rays.', isBaseline: true },
  gp: { title: 'GP', idea: 'Global contrast, with priors.', isBaseline: true },
  lmh: { title: 'LMH', idea: 'Contrast in three contexts.', isBaseline: true },
  'mb+': { title: 'MB+', idea: 'Colour barriers to the border.', isBaseline: true },
  bsca: { title: 'BSCA', idea: 'Colours unlike the border’s.', isBaseline: true },
  's-cnn': { title: 'S-CNN', idea: 'CNNs on colour contrasts.', isBaseline: true },
  legs: { title: 'LEGS', idea: 'The best of many proposals.', isBaseline: true },
};
