// The package's functions, run in a worker.
import type * as direct from '../index.ts';
import { readInitOptions } from '../init-options.ts';
import type { AssetOptions } from '../runtime/assets.ts';
import { nodeProcess } from '../runtime/node.ts';
import { averageOver } from '../scoring/pairs.ts';
import { withoutLastMap } from '../state.ts';
import { Remote } from './remote.ts';
import { adoptWebWorker, startNodeWorker, type Thread, type ThreadListener } from './start.ts';

export { SaliencyError } from '../error.ts';
export type * from '../index.ts';

type Direct = typeof direct;

function start(listener: ThreadListener): Thread {
  // Bundlers would copy the script a second time, unbundled, if this address were spelled out.
  const here = import.meta.url;
  if (nodeProcess()) return startNodeWorker(new URL('./thread.js', here), listener);
  const worker = new Worker(new URL('./thread.js', import.meta.url), { type: 'module' });
  return adoptWebWorker(worker, listener);
}

/** What `init` has been told, for a worker that replaces a dead one. */
let assets: AssetOptions | undefined;

const remote: Remote = new Remote(start, () => {
  // If this fails, so does the call that follows it.
  if (assets) remote.call('init', [{ ...assets, methods: [] }]).catch(() => undefined);
});

function inWorker<Name extends keyof Direct>(name: Name): Direct[Name] {
  return ((...args: unknown[]) => remote.call(name, args)) as Direct[Name];
}

/** Decodes a photo and its depth once. The Picture stays in the worker until it is closed. */
export const open = inWorker('open');
/** Finds what stands out in a photo, with or without its depth. */
export const detect: Direct['detect'] = async (image, depth, options) =>
  inWorker('detect')(image, depth, options && withoutLastMap(options));
/** What each method needs and offers. */
export const methods = inWorker('methods');
/** The upright photo. */
export const readImage = inWorker('readImage');
/** The stored values of a depth map. */
export const readDepth = inWorker('readDepth');
/** A true mask as `evaluate` sees it: 1 on the object, and 0 elsewhere. */
export const readMask = inWorker('readMask');
/** Tells photos, depth maps and masks apart. */
export const guessRoles = inWorker('guessRoles');
/** The things that stand out, best first. The list is empty when nothing does. */
export const objects = inWorker('objects');
/** The largest box of a shape, placed to keep the salient objects whole where they fit. */
export const crop = inWorker('crop');
/** The photo, cropped around what stands out and resized. */
export const thumbnail = inWorker('thumbnail');
/** The photo without its background, with straight alpha. */
export const cutout = inWorker('cutout');
/** The photo with its subject sharp and the rest out of focus. */
export const blur = inWorker('blur');
/** The view through a retinal implant that saliency drives, simulated. */
export const phosphenes = inWorker('phosphenes');
/** Laplacian propagation on a map from anywhere. */
export const refine = inWorker('refine');
/** Merges saliency maps, keyed by name, into one. */
export const fuse = inWorker('fuse');
/** Each of Deep Fusion's seven feature vectors as a map of its own. */
export const fundamentalMaps = inWorker('fundamentalMaps');
/** The bytes of a PNG file: RGBA for pixels, 8-bit grey for a saliency map. */
export const toPng = inWorker('toPng');
/** The bytes of a JPEG file. What is transparent becomes white. */
export const toJpeg = inWorker('toJpeg');
/** The bytes of a WebP file, with its transparency. */
export const toWebp = inWorker('toWebp');

/** Scores saliency maps against true masks. The pairs are drawn on this thread, one at a time. */
export const evaluate: Direct['evaluate'] = async (pairs, options) =>
  averageOver(
    pairs,
    ({ saliency, mask }) => inWorker('evaluate')([{ saliency, mask }], options),
    options?.signal,
  );

/** Starts the worker and loads the wasm and weights early, or says where they are. */
export const init: Direct['init'] = async (options) => {
  // Options that are refused must not be kept, or the next worker would refuse all the others too.
  readInitOptions(options);
  const loading = inWorker('init')(options);
  assets = { ...assets, ...options };
  return loading;
};
