import type { Method } from 'rgbd-saliency';

interface MethodInfo {
  title: string;
  idea: string;
  needsDepth?: boolean;
  propagates?: boolean;
  /** It is downloaded only if the visitor chooses it. */
  isLarge?: boolean;
}

export const methods: Record<Method, MethodInfo> = {
  'pixel-fusion': { title: 'Pixel fusion', idea: 'A small network on the pixels.' },
  'semantic-fusion': {
    title: 'Semantic fusion',
    idea: 'Knows what things are. 15 MB.',
    isLarge: true,
  },
  'deep-fusion': {
    title: 'Deep Fusion',
    idea: 'A CNN on regions’ contrasts.',
    needsDepth: true,
    propagates: true,
  },
  lbe: { title: 'LBE', idea: 'Background on most sides.', needsDepth: true },
  acsd: { title: 'ACSD', idea: 'Depth contrast along eight rays.', needsDepth: true },
  gp: { title: 'GP', idea: 'Global contrast, with priors.', needsDepth: true },
  lmh: { title: 'LMH', idea: 'Contrast in three contexts.', needsDepth: true },
  'mb+': { title: 'MB+', idea: 'Colour barriers to the border.' },
  bsca: { title: 'BSCA', idea: 'Colours unlike the border’s.' },
};

export const methodNames = Object.keys(methods) as Method[];

export const comparedNames = methodNames.filter((name) => !methods[name].isLarge);
