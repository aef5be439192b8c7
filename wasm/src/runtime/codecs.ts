// The modules of wasm/codecs. Each file gets a new instance, so a hostile one can harm nothing, and
// a large one leaves no memory behind.
import { type AssetName, loadAsset } from './assets.ts';

const modules = new Map<AssetName, Promise<WebAssembly.Module>>();

export function loadCodec(file: AssetName): Promise<WebAssembly.Module> {
  let module = modules.get(file);
  if (!module) {
    module = loadAsset(file, (bytes) => WebAssembly.compile(bytes as BufferSource));
    modules.set(file, module);
    module.catch(() => modules.delete(file));
  }
  return module;
}

export interface Codec {
  memory: WebAssembly.Memory;
  _initialize(): void;
}

export function instantiateCodec(
  module: WebAssembly.Module,
  host: WebAssembly.ModuleImports,
): Codec {
  // The C library links a few system calls that work in memory never makes.
  const system = new Proxy({}, { get: () => () => -1 });
  const imports = { host, env: system, wasi_snapshot_preview1: system };
  const codec = new WebAssembly.Instance(module, imports).exports as WebAssembly.Exports & Codec;
  codec._initialize();
  return codec;
}
