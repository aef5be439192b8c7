import type { Network } from '../../built/simd128.js';
import { demand } from '../arguments.ts';
import { depthOptionNames } from '../input/depth.ts';
import { withPicture } from '../input/open.ts';
import { readOptions } from '../options.ts';
import { computeOn, withCore } from '../runtime/core.ts';
import { shippedNetwork } from '../runtime/networks.ts';
import { snapshot } from '../runtime/snapshot.ts';
import type { DepthInput, DepthOptions, ImageInput } from '../types.ts';
import { checkPerRegion, checkRegion, type Regions, regionsOf, type Scene } from './scene.ts';

/** The settings of Laplacian propagation. */
export interface PropagationSettings {
  /** α: how far labels spread, from 0 to just under 1. */
  alpha: number;
  /** δ1, in Lab units. */
  colorSigma: number;
  /** δ2, in nearness. */
  depthSigma: number;
}

/** A picture after Deep Fusion's network. Its 1,024 regions are numbered as a 32×32 grid. */
export interface FusionScene extends Scene {
  /** The 160 regions that stand for the background, in the order of the border features. */
  border: Int32Array;
  /** The network's output for each region. */
  probabilities: Float32Array;
  /** The settings that `detect` uses. */
  settings: PropagationSettings;
}

/** Set a cue to `false` to give the network zeros in place of its feature vectors. */
export type Cues = Partial<Record<'depth' | 'border' | 'compactness', boolean>>;

/** A layer's output, plane by plane. */
export interface Activation {
  name: string;
  channels: number;
  width: number;
  height: number;
  data: Float32Array;
}

/** What propagation did. Every array has one value for each region. */
export interface Propagation {
  /** The probability from which a region is a salient seed. */
  threshold: number;
  /** The probability up to which it is a background seed. */
  backgroundThreshold: number;
  /** 1 for salient, −1 for background, 0 for a region between the thresholds or an empty one. */
  seeds: Int32Array;
  /** The solver's estimates, each with its residual relative to the start. */
  iterations: { scores: Float32Array; residual: number }[];
  /** The last estimate's scores up to this become 0 in the finished map. */
  lowShare: number;
  /** Those from this on become 1. */
  highShare: number;
  /** The finished map. */
  saliency: Float32Array;
}

/** A link in the propagation graph. */
export interface Edge {
  region: number;
  affinity: number;
}

const loadNetwork = (): Promise<Network> => shippedNetwork('deep-fusion.safetensors');

const cueNames = ['depth', 'border', 'compactness'] as const;
const settingNames = ['alpha', 'colorSigma', 'depthSigma'] as const;

function fineRegionsOf(scene: FusionScene): Regions {
  return regionsOf(scene, 1024);
}

function settingsOf(scene: FusionScene, given?: Partial<PropagationSettings>): PropagationSettings {
  const setting = (name: keyof PropagationSettings): number =>
    given?.[name] ?? scene.settings[name];
  const [alpha, colorSigma, depthSigma] = [
    setting('alpha'),
    setting('colorSigma'),
    setting('depthSigma'),
  ];
  demand(
    [alpha, colorSigma, depthSigma].every(Number.isFinite) &&
      alpha >= 0 &&
      alpha < 1 &&
      Math.min(colorSigma, depthSigma) > 0,
    'alpha must be from 0 to just under 1, and colorSigma and depthSigma above 0.',
  );
  return { alpha, colorSigma, depthSigma };
}

/** Runs Deep Fusion as far as its network's output. It takes what `detect` takes. */
export async function explain(
  image: ImageInput,
  depth?: DepthInput | null,
  options?: DepthOptions,
): Promise<FusionScene> {
  const settings = readOptions(options, 'explain', depthOptionNames);
  return withPicture(
    { image, depth, options: settings, alongside: loadNetwork },
    ({ core }, { picture }, network) => core.explainScene(picture, network) as FusionScene,
  );
}

/**
 * One region's six feature planes, and then each layer's output for them. Entry j of the first five
 * planes compares it with region j. The sixth has its colour contrast with the `border` regions
 * from entry 0, and its depth contrast from entry 512.
 */
export async function activations(
  scene: FusionScene,
  region: number,
  cues?: Cues,
): Promise<Activation[]> {
  const regions = snapshot(fineRegionsOf(scene));
  const switches = readOptions(cues, 'activations', cueNames);
  checkRegion(regions, region);
  return withCore(async ({ core }) => {
    const network = await loadNetwork();
    return core.traceNetwork(network, regions, region, switches) as Activation[];
  });
}

/** Runs the network again on every region, with some cues off. */
export async function classify(scene: FusionScene, cues?: Cues): Promise<Float32Array> {
  const regions = snapshot(fineRegionsOf(scene));
  const switches = readOptions(cues, 'classify', cueNames);
  return withCore(async ({ core }) => core.classifyRegions(await loadNetwork(), regions, switches));
}

/** Propagates the scene's `probabilities`, keeping every iteration. */
export async function propagate(
  scene: FusionScene,
  settings?: Partial<PropagationSettings>,
): Promise<Propagation> {
  const given = readOptions(settings, 'propagate', settingNames);
  return computeOn(scene, (core, held) => {
    const regions = fineRegionsOf(held);
    const { probabilities } = held;
    checkPerRegion(probabilities, regions.area.length, 'probabilities');
    return core.tracePropagation(regions, probabilities, settingsOf(held, given)) as Propagation;
  });
}

/** A region's links to its neighbours and to their neighbours. */
export async function edges(
  scene: FusionScene,
  region: number,
  settings?: Partial<PropagationSettings>,
): Promise<Edge[]> {
  const given = readOptions(settings, 'edges', settingNames);
  return computeOn(scene, (core, held) => {
    const regions = fineRegionsOf(held);
    checkRegion(regions, region);
    return core.edgesOf(regions, region, settingsOf(held, given)) as Edge[];
  });
}
