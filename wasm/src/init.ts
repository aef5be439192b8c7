import { type InitOptions, readInitOptions } from './init-options.ts';
import { defaultMethod, loadModel, startLoadingEarly } from './model.ts';
import { configureAssets } from './runtime/assets.ts';
import { together, withCore } from './runtime/core.ts';

/** Loads the wasm and weights early, or says where they are. Calling it is optional. */
export async function init(options?: InitOptions): Promise<void> {
  const { methods = [defaultMethod], ...assets } = readInitOptions(options);
  configureAssets(assets);
  methods.forEach(startLoadingEarly);
  await withCore(({ core }) =>
    together(
      core,
      methods.map((method) => loadModel(core, method)),
    ),
  );
}
