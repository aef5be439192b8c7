import { depthOptionNames } from '../input/depth.ts';
import { withPicture } from '../input/open.ts';
import { readOptions } from '../options.ts';
import type { DepthInput, DepthOptions, ImageInput } from '../types.ts';

/** The evidence that a photo is one, and that a depth map is its own. */
export interface Pairing {
  /** The photo's colours rule out that it is depth or a mask. */
  isPhoto: boolean;
  /** How much better than by chance its edges follow the depth's, up to about 1. */
  agreement: number;
  /** They clearly agree, and the depth is no mask, stencil or grey copy of the photo. */
  isItsDepth: boolean;
}

/** What `guessRoles` goes by. It takes what `detect` takes, and does not decode a Picture again. */
export async function explainPair(
  image: ImageInput,
  depth?: DepthInput | null,
  options?: DepthOptions,
): Promise<Pairing> {
  const settings = readOptions(options, 'explainPair', depthOptionNames);
  return withPicture(
    { image, depth, options: settings },
    ({ core }, { picture }) => core.explainPair(picture) as Pairing,
  );
}
