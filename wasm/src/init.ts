import { demand } from './arguments.ts';
import { defaultMethod, loadModel, startLoadingEarly } from './model.ts';
import { readOptions } from './options.ts';
import { type AssetOptions, configureAssets } from './runtime/assets.ts';
import { withCore } from './runtime/core.ts';
import type { Method } from './types.ts';

/** The options of `init`. */
export interface InitOptions extends AssetOptions {
  /** The methods whose weights to load now. By default `pixel-fusion`. */
  methods?: Method[];
}

/** Loads the wasm and weights early, or says where they are. Calling it is optional. */
export async function init(options: InitOptions = {}): Promise<void> {
  const names = ['baseUrl', 'files', 'methods', 'onProgress'] as const;
  const { methods = [defaultMethod], ...assets } = readOptions(options, 'init', names);
  demand(
    Array.isArray(methods) && methods.every((method) => typeof method === 'string'),
    'methods must be a list of names.',
  );
  configureAssets(assets);
  methods.forEach(startLoadingEarly);
  await withCore(({ core }) => Promise.all(methods.map((method) => loadModel(core, method))));
}
