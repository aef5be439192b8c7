import { classOf, demand } from './arguments.ts';
import { pickOptions, readOptions } from './options.ts';
import { assetNames, type AssetOptions } from './runtime/assets.ts';
import type { Method } from './types.ts';

/** The options of `init`. */
export interface InitOptions extends AssetOptions {
  /** The methods whose weights to load now. By default `pixel-fusion`. */
  methods?: Method[];
}

export function readInitOptions(options: InitOptions | undefined): InitOptions {
  const given = readOptions(options, 'init', ['baseUrl', 'files', 'methods', 'onProgress']);
  const { baseUrl = '', files, methods = [], onProgress } = given;
  demand(['String', 'URL'].includes(classOf(baseUrl)), 'baseUrl must be a string or a URL.');
  pickOptions(files, "init's files", assetNames);
  demand(
    Array.isArray(methods) && methods.every((method) => typeof method === 'string'),
    'methods must be a list of names.',
  );
  demand(!onProgress || typeof onProgress === 'function', 'onProgress must be a function.');
  return given;
}
