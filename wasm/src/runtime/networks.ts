// Networks stay loaded between calls, with their plans and buffers.
import type { Network } from '../../built/simd128.js';
import { type AssetName, loadAsset } from './assets.ts';
import { type Core, loadCore, toSaliencyError } from './core.ts';

const shipped = new WeakMap<Promise<Core>, Map<AssetName, Promise<Network>>>();
/** So that a module that starts again needs no download. */
const loadedFiles = new Map<AssetName, Uint8Array>();
const latestCustom = new WeakMap<Core, { bytes: Uint8Array; network: Network }>();

/** The network in one of the package's files. The file and the wasm load side by side. */
export function shippedNetwork(file: AssetName): Promise<Network> {
  const loading = loadCore();
  const networks = shipped.get(loading) ?? new Map<AssetName, Promise<Network>>();
  shipped.set(loading, networks);

  let network = networks.get(file);
  if (!network) {
    const open = async (bytes: Uint8Array): Promise<Network> => {
      const core = await loading;
      try {
        const opened = new core.Network(bytes);
        loadedFiles.set(file, bytes);
        return opened;
      } catch (thrown) {
        throw toSaliencyError(core, thrown);
      }
    };
    const bytes = loadedFiles.get(file);
    network = bytes ? open(bytes) : loadAsset(file, open);
    networks.set(file, network);
    network.catch(() => networks.delete(file));
  }
  return network;
}

function areEqual(a: Uint8Array, b: Uint8Array): boolean {
  let index = 0;
  while (index < a.length && a[index] === b[index]) index++;
  return index === a.length && index === b.length;
}

/** The network in a user's file. Use it before the next await: other weights replace it. */
export function customNetwork(core: Core, bytes: Uint8Array): Network {
  const latest = latestCustom.get(core);
  if (latest && areEqual(latest.bytes, bytes)) return latest.network;
  const network = new core.Network(bytes);
  latest?.network.delete();
  latestCustom.set(core, { bytes: new Uint8Array(bytes), network });
  return network;
}
