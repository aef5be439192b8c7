// A method with its networks. The core's table says which files hold them.
import type { Network } from '../built/simd128.js';
import type { AssetName } from './runtime/assets.ts';
import type { Core } from './runtime/core.ts';
import { customNetwork, shippedNetwork } from './runtime/networks.ts';
import type { Method } from './types.ts';

export const defaultMethod = 'pixel-fusion' satisfies Method;
/** The default where a box or points are given. */
export const choosingMethod = 'semantic-fusion' satisfies Method;

export interface Model {
  method: Method;
  /** A function, because another call's own weights may replace these while this one waits. */
  network: () => Network | null;
  backbone: Network | null;
}

/** Most first results need only the default's weights, so those do not wait for the table. */
export function startLoadingEarly(method: Method): void {
  if (method === defaultMethod) void shippedNetwork('pixel-fusion.safetensors');
}

async function load(file: string | undefined): Promise<Network | null> {
  return file === undefined ? null : shippedNetwork(file as AssetName);
}

export async function loadModel(core: Core, method: Method): Promise<Model> {
  const files = core.filesOf(method);
  const [network, backbone] = await Promise.all([load(files.weights), load(files.backbone)]);
  return { method, network: () => network, backbone };
}

/** With a user's own weights. Unless the method is named, it is the one that they are for. */
export async function loadOwnModel(core: Core, bytes: Uint8Array, named?: Method): Promise<Model> {
  const network = (): Network => customNetwork(core, bytes);
  const method = named ?? (network().method() as Method);
  return { method, network, backbone: await load(core.filesOf(method).backbone) };
}
