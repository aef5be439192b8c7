import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { openAsBlob } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import * as direct from 'rgbd-saliency';
import * as worker from 'rgbd-saliency/worker';
import { Remote } from '../../wasm/dist/worker/remote.js';
import { startNodeWorker } from '../../wasm/dist/worker/start.js';
import { ballFiles, folderWith } from '../support/command.mjs';
import { ballScene } from '../support/scenes.mjs';

const { image, depth, mask } = ballScene();
const started = once(process, 'worker');
const loaded = [];

test('offers the same names as the main entry', () => {
  assert.deepEqual(Object.keys(worker), Object.keys(direct));
});

test('init reports progress', async () => {
  await worker.init({ onProgress: ({ file }) => loaded.push(file) });
  assert.ok(loaded.includes('pixel-fusion.safetensors'));
});

test("gives the same results, and leaves the caller's arrays whole", async () => {
  assert.deepEqual(await worker.detect(image, depth), await direct.detect(image, depth));
  assert.equal(image.data.length, 4 * depth.data.length);
  assert.equal(depth.data.length, depth.width * depth.height);
});

test('takes every kind of source', async () => {
  const { photo } = await ballFiles();
  const file = `${folderWith({ 'photo.png': photo })}/photo.png`;
  const inHeap = Buffer.concat([Buffer.alloc(7), photo]).subarray(7);
  const withGetters = Object.create(image);
  for (const source of [
    file,
    pathToFileURL(file),
    new Blob([photo]),
    await openAsBlob(file),
    photo.buffer,
    inHeap,
    withGetters,
  ]) {
    assert.deepEqual(await worker.readImage(source), image);
  }
});

test('evaluate takes an async generator', async () => {
  async function* pairs() {
    for (const x of [0.4, 0.7]) yield { saliency: ballScene({ x }).mask, mask };
  }
  assert.deepEqual(await worker.evaluate(pairs()), await direct.evaluate(pairs()));
});

test('errors stay SaliencyErrors', async () => {
  await assert.rejects(worker.readImage(new File([], 'blank.png')), (error) => {
    assert.ok(error instanceof direct.SaliencyError);
    assert.equal(error.code, 'empty-file');
    return error.message.includes('blank.png');
  });
  await assert.rejects(worker.detect(Symbol('photo')), { code: 'invalid-argument' });
});

test('a signal aborts a call before or after it is sent', async () => {
  const controller = new AbortController();
  const { signal } = controller;
  const call = worker.detect(image, depth, { signal });
  controller.abort('enough');
  await assert.rejects(call, { code: 'aborted', cause: 'enough' });
  await assert.rejects(worker.detect(image, depth, { signal }), { code: 'aborted' });
  assert.equal((await worker.detect(image, depth)).width, image.width);
});

test('a dead worker fails its calls, and its successor has the same settings', async () => {
  await assert.rejects(worker.init({ baseURL: '/' }), { code: 'invalid-argument' });
  const [thread] = await started;
  const dying = thread.terminate();
  await assert.rejects(worker.detect(image), { code: 'internal', message: /worker stopped/ });
  await dying;
  loaded.length = 0;
  assert.equal((await worker.detect(image)).width, image.width);
  assert.ok(loaded.includes('pixel-fusion.safetensors'));
});

test('Node waits for a call, and then exits by itself', () => {
  const script = `import { toPng } from 'rgbd-saliency/worker';
    toPng({ width: 1, height: 1, data: new Uint8Array(4) }).then((png) => console.log(png[1]));`;
  const options = { cwd: import.meta.dirname, encoding: 'utf8', timeout: 120_000 };
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', script], options);
  assert.equal(Number(output), 'P'.charCodeAt(0));
});

test('calls that are aborted while they wait in the queue never run', async () => {
  const file = `${folderWith({ 'photo.png': (await ballFiles()).photo })}/photo.png`;
  const started = once(process, 'worker');
  const script = new URL('../../wasm/dist/worker/thread.js', import.meta.url);
  const remote = new Remote((listener) => startNodeWorker(script, listener));
  await remote.call('init', []);
  const [thread] = await started;
  const replies = [];
  thread.on('message', ({ kind, code }) => replies.push(code ?? kind));

  const controller = new AbortController();
  const { signal } = controller;
  const first = remote.call('detect', [image, depth, { method: 'lbe', propagate: true }]);
  const queued = [image, image, file, file].map((photo) =>
    remote.call('detect', [photo, depth, { signal }]),
  );
  controller.abort();
  await Promise.allSettled([first, ...queued]);
  thread.ref();
  while (replies.length < 5) await once(thread, 'message');
  await thread.terminate();
  assert.deepEqual(replies.sort(), ['aborted', 'aborted', 'aborted', 'aborted', 'result']);
});

test("Node's worker is handed what is in the transfer list", () => {
  const ignore = () => undefined;
  const thread = startNodeWorker(new URL('data:text/javascript,'), {
    onReply: ignore,
    onDeath: ignore,
  });
  const buffer = new ArrayBuffer(8);
  thread.postMessage({ buffer }, [buffer]);
  thread.terminate();
  assert.equal(buffer.byteLength, 0);
});
