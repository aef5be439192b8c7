import { demand } from './arguments.ts';
import { defaultMethod } from './detect.ts';
import { readOptions } from './options.ts';
import { type AssetOptions, configureAssets } from './runtime/assets.ts';
import { withCore } from './runtime/core.ts';
import { backboneOf, networkOf } from './runtime/networks.ts';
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
  demand(Array.isArray(methods), 'methods must be a list of names.');
  configureAssets(assets);
  const networks = methods.flatMap((method) => [networkOf(method), backboneOf(method)]);
  await withCore(({ core }) => {
    for (const method of methods) core.checkMethod(method);
    return Promise.all(networks.filter((network) => network !== null));
  });
}
