import type { Network } from '../built/simd128.js';
import { classOf, demand, isPositiveInteger } from './arguments.ts';
import { type Choice, checkChoice } from './choice.ts';
import { depthOptionNames } from './input/depth.ts';
import { withPicture } from './input/open.ts';
import { readOptions } from './options.ts';
import type { Job } from './runtime/core.ts';
import { backboneOf, customNetwork, networkOf } from './runtime/networks.ts';
import { readSource } from './runtime/source.ts';
import { depthAsRead, type State, stateOf } from './state.ts';
import type { Steps } from './steps.ts';
import type {
  Depth,
  DepthInput,
  DepthOptions,
  ImageInput,
  Method,
  Saliency,
  Source,
} from './types.ts';

export const defaultMethod = 'pixel-fusion';
const largestSide = 2 ** 31 - 1;

/** The options of `detect`. */
export interface DetectOptions extends DepthOptions, Choice {
  /**
   * By default `pixel-fusion`; with a box or points, `semantic-fusion`; with `weights`, the method
   * that they were trained for; with `previous`, its method.
   */
  method?: Method;
  /** Laplacian propagation. It is on by default for `deep-fusion` alone. */
  propagate?: boolean;
  /** Steps of the method to switch off, by name. */
  steps?: Steps;
  /** The longer side of a smaller map. A map is never larger than the photo. */
  maxSize?: number;
  /** In a video, the last frame's result. The map then holds still, and keeps to a chosen object. */
  previous?: Pick<Detection, 'state'>;
  /** Your own trained weights, in place of the package's. */
  weights?: Source;
  signal?: AbortSignal;
}

const optionNames = [
  'method',
  'box',
  'points',
  'previous',
  'propagate',
  'steps',
  'maxSize',
  'weights',
  ...depthOptionNames,
  'signal',
] as const;

/** A saliency map, with the method that made it and how the depth was read. */
export interface Detection extends Saliency {
  method: Method;
  /** The expected overlap with the true object, from 0 to 1. `null` if the method cannot tell. */
  confidence: number | null;
  /** `null` if there was none, and only colour was used. */
  depth: Omit<Depth, 'data'> | null;
  /** What the next frame needs from this one, as plain data of under 100 kB. */
  state: unknown;
}

interface Weights {
  /** A function, because another call's own weights may replace these while this one waits. */
  network: () => Network | null;
  backbone: Network | null;
}

function checkOptions({
  method,
  propagate,
  steps = {},
}: Partial<Record<keyof DetectOptions, unknown>>): void {
  demand(method === undefined || typeof method === 'string', 'The method must be given by name.');
  demand(
    propagate === undefined || typeof propagate === 'boolean',
    'propagate must be true or false.',
  );
  demand(
    classOf(steps) === 'Object' &&
      Object.values(steps as object).every((on) => on === undefined || typeof on === 'boolean'),
    'steps must give true or false for each name, as in { grabCut: false }.',
  );
}

/** The option `maxSize`, as the core takes it. */
export function toLongerSide(maxSize: unknown = largestSide): number {
  demand(isPositiveInteger(maxSize), 'maxSize must be a whole number above 0.');
  return Math.min(maxSize, largestSide);
}

/**
 * Finds what stands out in a photo. With `depth` left out, depth inside the photo's file is used
 * if there is any; `null` means colour only. The map has the upright photo's size.
 */
export async function detect(
  image: ImageInput,
  depth?: DepthInput | null,
  options?: DetectOptions,
): Promise<Detection> {
  const settings = readOptions(options, 'detect', optionNames);
  checkOptions(settings);
  checkChoice(settings);
  const { propagate, steps = {}, box, points = [], weights, signal } = settings;
  const maxSize = toLongerSide(settings.maxSize);
  const last = stateOf(settings.previous);
  demand(
    settings.previous === undefined || last !== undefined,
    'previous must be what detect gave for the last frame, or { state } from that. Leave it out for the first frame.',
  );
  const named =
    settings.method ??
    (box || points.length > 0 ? 'semantic-fusion' : (last?.method ?? defaultMethod));
  const loadingNetwork = weights === undefined ? networkOf(named) : null;
  const loadingBackbone = weights === undefined ? backboneOf(named) : null;
  const alongside = async ({ core }: Job): Promise<Weights> => {
    core.checkMethod(named);
    if (weights === undefined) {
      const shipped = await loadingNetwork;
      return { network: () => shipped, backbone: await loadingBackbone };
    }
    const bytes = await readSource(weights, 'weights file', { signal });
    const network = (): Network => customNetwork(core, bytes);
    return { network, backbone: await backboneOf(network().method()) };
  };

  const inputs = { image, depth, options: settings, alongside };
  return withPicture(inputs, ({ core }, { picture, depthInfo }, loaded) => {
    const network = loaded.network();
    const method = settings.method ?? ((network?.method() ?? named) as Method);
    const previous = last?.method === method ? last : undefined;
    const isNearStated = depthInfo?.nearGuessed === false;
    const asked = { method, propagate, steps, maxSize, box, points, previous, isNearStated };
    const found = core.detect(picture, network, loaded.backbone, asked);
    const state = { ...found.state, method } as State;
    return { ...found, method, depth: depthInfo && depthAsRead(depthInfo, state), state };
  });
}
