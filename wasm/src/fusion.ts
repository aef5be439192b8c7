// Merging saliency maps, as in Tables II to IV of the Deep Fusion paper.
import { checkSaliency, classOf, demand, throwIfAborted } from './arguments.ts';
import { type DetectOptions, toLongerSide } from './detect-options.ts';
import { depthOptionNames } from './input/depth.ts';
import { withPicture } from './input/open.ts';
import { readOptions } from './options.ts';
import { passAbortPoint } from './runtime/abort.ts';
import type { AssetName } from './runtime/assets.ts';
import { withCore } from './runtime/core.ts';
import { customNetwork, shippedNetwork } from './runtime/networks.ts';
import { snapshot } from './runtime/snapshot.ts';
import { readSource } from './runtime/source.ts';
import type { DepthInput, DepthOptions, ImageInput, Saliency, Source } from './types.ts';

/** The ways of merging maps. */
export type Fusion = 'linear' | 'mca' | 'crf' | 'cnn';

/** The options of `fuse`. */
export interface FuseOptions {
  /** By default `linear`. */
  method?: Fusion;
  /** Your own trained weights for `crf` or `cnn`, in place of the package's. */
  weights?: Source;
  signal?: AbortSignal;
}

/** One map for each of Deep Fusion's seven feature vectors. */
export type FundamentalMaps = Record<
  `${'local' | 'global' | 'background'}${'Color' | 'Depth'}` | 'compactness',
  Saliency
>;

/** The options of `fundamentalMaps`. */
export type FundamentalOptions = DepthOptions & Pick<DetectOptions, 'maxSize' | 'signal'>;

/**
 * Merges maps of one size, keyed by name. `linear` and `mca` take any. `crf` and `cnn` take the
 * result of `fundamentalMaps`, or the maps of `lbe`, `acsd`, `gp`, `lmh`, `mb+` and `bsca`.
 */
export async function fuse(
  maps: Record<string, Saliency>,
  options?: FuseOptions,
): Promise<Saliency> {
  const settings = readOptions(options, 'fuse', ['method', 'weights', 'signal']);
  const { method = 'linear', weights, signal } = settings;
  const named = snapshot(maps);
  return withCore(async ({ core }) => {
    demand(typeof method === 'string', 'The fusion must be given by name.');
    demand(
      classOf(named) === 'Object' && !ArrayBuffer.isView(named.data),
      'Give the maps keyed by name, as in { lbe, acsd }.',
    );
    throwIfAborted(signal);

    const weightsName = core.fusionWeightsName(method, Object.keys(named));
    const [ownWeights, shipped] = await Promise.all([
      weights === undefined ? null : readSource(weights, 'weights file', { signal }),
      weights === undefined && weightsName
        ? shippedNetwork(`${weightsName}.safetensors` as AssetName)
        : null,
    ]);
    await passAbortPoint(signal);
    for (const [name, map] of Object.entries(named)) checkSaliency(map, `map "${name}"`);
    return core.fuse(method, named, ownWeights ? customNetwork(core, ownWeights) : shipped);
  });
}

/** Each of Deep Fusion's feature vectors as a map of its own. They need depth. */
export async function fundamentalMaps(
  image: ImageInput,
  depth?: DepthInput | null,
  options?: FundamentalOptions,
): Promise<FundamentalMaps> {
  const names = ['maxSize', ...depthOptionNames, 'signal'] as const;
  const settings = readOptions(options, 'fundamentalMaps', names);
  const longerSide = toLongerSide(settings.maxSize);
  return withPicture(
    { image, depth, options: settings },
    ({ core }, { picture }) => core.fundamentalMaps(picture, longerSide) as FundamentalMaps,
  );
}
