import type { Network } from '../built/simd128.js';
import { classOf, demand, isPositiveInteger } from './arguments.ts';
import { depthOptionNames } from './input/depth.ts';
import { withPicture } from './input/open.ts';
import { readOptions } from './options.ts';
import type { Job } from './runtime/core.ts';
import { customNetwork, networkOf } from './runtime/networks.ts';
import { readSource } from './runtime/source.ts';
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
export interface DetectOptions extends DepthOptions {
  /** By default `pixel-fusion`, or with `weights`, the method that they were trained for. */
  method?: Method;
  /** Laplacian propagation. It is on by default for `deep-fusion` alone. */
  propagate?: boolean;
  /** Steps of the method to switch off, by name. */
  steps?: Steps;
  /** The longer side of a smaller map. A map is never larger than the photo. */
  maxSize?: number;
  /** Your own trained weights, in place of the package's. */
  weights?: Source;
  signal?: AbortSignal;
}

const optionNames = [
  'method',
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
  /** `null` if there was none, and only colour was used. */
  depth: Omit<Depth, 'data'> | null;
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
  const { propagate, steps = {}, weights, signal } = settings;
  const maxSize = toLongerSide(settings.maxSize);
  const named = settings.method ?? defaultMethod;
  const loading = weights === undefined ? networkOf(named) : null;
  const alongside = async ({ core }: Job): Promise<[Uint8Array | null, Network | null]> => {
    core.checkMethod(named);
    if (weights === undefined) return [null, await loading];
    return [await readSource(weights, 'weights file', { signal }), null];
  };

  const inputs = { image, depth, options: settings, alongside };
  return withPicture(inputs, ({ core }, { picture, depthInfo }, [ownWeights, shipped]) => {
    const network = ownWeights ? customNetwork(core, ownWeights) : shipped;
    const method = settings.method ?? ((network?.method() ?? named) as Method);
    const map = core.detect(picture, network, { method, propagate, steps, maxSize });
    return { ...map, method, depth: depthInfo };
  });
}
