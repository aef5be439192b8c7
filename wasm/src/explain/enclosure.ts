import { demand } from '../arguments.ts';
import { SaliencyError } from '../error.ts';
import { depthOptionNames } from '../input/depth.ts';
import { withPicture } from '../input/open.ts';
import { readOptions } from '../options.ts';
import { computeOn } from '../runtime/core.ts';
import type { DepthInput, DepthOptions, ImageInput, Saliency } from '../types.ts';
import { checkRegion, regionsOf, type Scene } from './scene.ts';

/** A picture after Local Background Enclosure. Its regions are the method's patches. */
export interface EnclosureScene extends Scene {
  nearness: Saliency;
  /** F for each patch: its angular fill, averaged over the thresholds. */
  fill: Float32Array;
  /** G for each patch: one minus its angular gap, averaged over the thresholds. */
  gap: Float32Array;
  /** The system's steps, in order. `mask` is GrabCut's. */
  maps: Record<
    | 'enclosure'
    | 'depthPrior'
    | 'centerPrior'
    | 'backgroundPrior'
    | 'withPriors'
    | 'mask'
    | 'result',
    Saliency
  >;
}

/** A patch's background at one threshold. Angles are in turns, clockwise from the right. */
export interface EnclosureLevel {
  /** The patches of the neighbourhood that lie more than the threshold behind it. */
  background: Int32Array;
  /** Whether each of 32 equal angles holds any of them. */
  bins: boolean[];
  fill: number;
  gapStart: number;
  /** The widest angle without background. */
  gap: number;
}

/** How one patch is enclosed. */
export interface Enclosure {
  /** Of its neighbourhood, in the scene's pixels. */
  radius: number;
  /** The thresholds that F and G average over run from 0 towards these. */
  fillSigma: number;
  gapSigma: number;
  /** One for each threshold. */
  levels: EnclosureLevel[];
}

/** Runs LBE, keeping every step. It takes what `detect` takes. */
export async function explainEnclosure(
  image: ImageInput,
  depth?: DepthInput | null,
  options?: DepthOptions,
): Promise<EnclosureScene> {
  const settings = readOptions(options, 'explainEnclosure', depthOptionNames);
  return withPicture({ image, depth, options: settings }, ({ core }, { picture, depthInfo }) => {
    if (!depthInfo) {
      throw new SaliencyError(
        'depth-required',
        'Enclosure is measured on depth. Give a depth map.',
      );
    }
    return core.explainEnclosure(picture) as EnclosureScene;
  });
}

/** One patch's background, fill and gap at each threshold, given in nearness. */
export function enclose(
  scene: EnclosureScene,
  patch: number,
  thresholds: number[],
): Promise<Enclosure> {
  return computeOn({ scene, levels: thresholds }, (core, { scene: held, levels }) => {
    const patches = regionsOf(held);
    checkRegion(patches, patch);
    demand(
      Array.isArray(levels) && levels.every(Number.isFinite),
      'The thresholds must be an array of numbers.',
    );
    return core.enclose(patches, patch, Float32Array.from(levels)) as Enclosure;
  });
}
