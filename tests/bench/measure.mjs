// The measurements that run alike in Node and in the browser. They return times, round by round.
import * as library from '../../wasm/dist/index.js';
import { loadCore } from '../../wasm/dist/runtime/core.js';
import { readSource } from '../../wasm/dist/runtime/source.js';
import * as worker from '../../wasm/dist/worker/index.js';
import { peerNetwork } from './peer.mjs';
import { inTurns } from './timing.mjs';

/** A copy: what `readSource` gives is the package's own, and would be handed over to the worker. */
async function read(name) {
  const url = new URL(`../../build/bench/${name}`, import.meta.url);
  return new Uint8Array(await readSource(url, 'file'));
}

let paperCnn;
export async function unit() {
  return (paperCnn ??= await peerNetwork(await read('deep-fusion.onnx'), [1024, 6, 32, 32]));
}

async function readPair(size) {
  const files = [await read(`${size}/photo.jpg`), await read(`${size}/depth.png`)];
  return {
    files,
    image: await library.readImage(files[0]),
    depth: await library.readDepth(files[1]),
  };
}

/** Each method on a decoded 640×480 pair, and the stages of those that run a network. */
export async function timeMethods(pixelFusionDims) {
  const core = await loadCore();
  const { image, depth } = await readPair('640x480');
  const tasks = {
    unit: await unit(),
    peer: await peerNetwork(await read('pixel-fusion.onnx'), pixelFusionDims),
  };
  for (const { name: method } of await library.methods()) {
    // It is timed apart, beside its own peer.
    if (method === 'semantic-fusion') continue;
    tasks[method] = () => library.detect(image, depth, { method });
  }
  const times = await inTurns(tasks, { rounds: 21, warmUps: 8 });

  const stages = {};
  for (const name of ['pixel-fusion', 'deep-fusion']) {
    stages[name] = [];
    for (let round = 0; round < 21; round++) {
      core.startStopwatch();
      await tasks[name]();
      stages[name].push(core.stopStopwatch());
    }
  }
  return { times, stages };
}

/** semantic-fusion on a decoded 640×480 pair, and a further click on it once it is open. */
export async function timeSemanticFusion() {
  const { image, depth } = await readPair('640x480');
  const picture = await library.open(image, depth);
  const points = [300, 340, 380].map((x, i) => ({ x, y: 240, keep: i < 2 }));
  const tasks = {
    unit: await unit(),
    peer: await peerNetwork(await read('semantic-fusion.onnx'), [1, 5, 320, 320]),
    detect: () => library.detect(image, depth, { method: 'semantic-fusion' }),
    click: () => library.detect(picture, undefined, { points }),
  };
  return inTurns(tasks, { rounds: 11, warmUps: 3 });
}

/** Every public function at one size, through the library or the worker. */
export async function timeFunctions({ size, through, rounds }) {
  const api = { library, worker }[through];
  const { files, image, depth } = await readPair(size);
  const map = await library.detect(image, depth);
  const cut = await library.cutout(image, map);
  const mask = { ...map, data: map.data.map(Math.round) };
  const panned = {
    ...image,
    data: image.data.slice().copyWithin(0, 4 * Math.round(image.width / 50)),
  };
  const tasks = {
    unit: await unit(),
    readImage: () => api.readImage(files[0]),
    readDepth: () => api.readDepth(files[1]),
    open: async () => (await api.open(...files)).close(),
    guessRoles: () => api.guessRoles(files),
    'detect, from files': () => api.detect(...files),
    detect: () => api.detect(image, depth),
    'detect, with previous': () => api.detect(panned, depth, { previous: map }),
    'detect, semantic-fusion': () => api.detect(image, depth, { method: 'semantic-fusion' }),
    'detect, deep-fusion': () => api.detect(image, depth, { method: 'deep-fusion' }),
    'detect, lbe': () => api.detect(image, depth, { method: 'lbe' }),
    objects: () => api.objects(map),
    'objects, with depth': () => api.objects(map, { depth, masks: true }),
    crop: () => api.crop(map, { width: 1, height: 1 }),
    thumbnail: () => api.thumbnail(image, map, { width: 200, height: 200 }),
    cutout: () => api.cutout(image, map),
    'cutout, trimmed to 800×800': () =>
      api.cutout(image, map, { trim: 0.05, size: { width: 800, height: 800 } }),
    blur: () => api.blur(image, map),
    'blur, with depth': () => api.blur(image, map, { depth }),
    phosphenes: () => api.phosphenes(image, map),
    refine: () => api.refine(map, image, depth),
    'fuse, linear': () => api.fuse({ map, mask }, { method: 'linear' }),
    'fuse, mca': () => api.fuse({ map, mask }, { method: 'mca' }),
    readMask: () => api.readMask(mask),
    evaluate: () => api.evaluate([{ saliency: map, mask }]),
    'toPng, map': () => api.toPng(map),
    'toPng, cut-out': () => api.toPng(cut),
    'toJpeg, photo': () => api.toJpeg(image),
    'toWebp, cut-out': () => api.toWebp(cut),
  };
  return inTurns(tasks, { rounds, warmUps: rounds > 3 ? 2 : Number(rounds > 1) });
}

export async function timeFormats({ size, names, rounds }) {
  const tasks = { unit: await unit() };
  for (const name of names) {
    const file = await read(`${size}/${name}`);
    tasks[name] = () =>
      name.startsWith('photo') ? library.readImage(file) : library.readDepth(file);
  }
  return inTurns(tasks, { rounds, warmUps: 1 });
}
