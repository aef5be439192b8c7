// Networks stay loaded between calls, with their plans and buffers.
import type { Network } from '../../built/simd128.js';
import type { Method } from '../types.ts';
import { type AssetName, loadAsset } from './assets.ts';
import { type Core, loadCore, toSaliencyError } from './core.ts';

const shipped = new WeakMap<Promise<Core>, Map<string, Promise<Network>>>();
/** So that a module that starts again needs no download. */
const loadedFiles = new Map<AssetName, Uint8Array>();
const latestCustom = new WeakMap<Core, { bytes: Uint8Array; network: Network }>();

/** The network in `weights/NAME.safetensors`. The file and the wasm load side by side. */
export function shippedNetwork(name: string): Promise<Network> {
  const loading = loadCore();
  const networks = shipped.get(loading) ?? new Map<string, Promise<Network>>();
  shipped.set(loading, networks);

  let network = networks.get(name);
  if (!network) {
    const file = `${name}.safetensors` as AssetName;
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
    networks.set(name, network);
    network.catch(() => networks.delete(name));
  }
  return network;
}

/** Known here as well as in the core, so that the files need not wait for the wasm. */
export const weightsOf: Partial<Record<Method, { network: string; backbone?: string }>> = {
  'pixel-fusion': { network: 'pixel-fusion' },
  'semantic-fusion': { network: 'semantic-fusion', backbone: 'dinov2-small' },
  'deep-fusion': { network: 'deep-fusion' },
};

/** Starts loading the method's weights, if it has any. */
export function networkOf(method: unknown): Promise<Network> | null {
  const name = weightsOf[method as Method]?.network;
  return name ? shippedNetwork(name) : null;
}

/** Starts loading the frozen network that the method's own builds on, if there is one. */
export function backboneOf(method: unknown): Promise<Network> | null {
  const name = weightsOf[method as Method]?.backbone;
  return name ? shippedNetwork(name) : null;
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
