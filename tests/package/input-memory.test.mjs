// When the module starts again, and when it must not.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { detect, init, open } from 'rgbd-saliency';
import * as worker from 'rgbd-saliency/worker';
import { loadCore, withCore } from '../../wasm/dist/runtime/core.js';
import { ballScene } from '../support/scenes.mjs';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');
const { image, depth } = ballScene();
/** A grey photo that takes 300 MB to open. */
const huge = Buffer.concat([Buffer.from('P5 8000 7000 255\n'), Buffer.alloc(56e6)]);

async function until(isDone) {
  for (let round = 0; !(await isDone()); round++) {
    assert.ok(round < 1000, 'it never happened');
    collectGarbage();
    await setTimeout(20);
  }
}

test('a stray exception leaves the module and its Pictures alone; a trap does not', async () => {
  const [core, picture] = [await loadCore(), await open(image, depth)];
  const failWith = (error) =>
    assert.rejects(
      withCore(() => Promise.reject(error)),
      { code: 'internal' },
    );
  await failWith(new TypeError('stray'));
  assert.equal(await loadCore(), core);
  const map = await detect(picture);

  await failWith(new WebAssembly.RuntimeError('unreachable'));
  assert.notEqual(await loadCore(), core);
  await assert.rejects(detect(picture), { code: 'internal', message: /Open it again/ });
  picture.close();
  assert.deepEqual(await detect(image, depth), map);
});

test('a large heap goes once its last Picture is dropped, with no new download', async () => {
  const core = await loadCore();
  const held = [await open(image)];
  (await open(huge)).close();
  await setTimeout(200);
  assert.equal(await loadCore(), core);
  await detect(held.pop());

  const downloads = [];
  await init({ onProgress: ({ file }) => downloads.push(file) });
  await until(async () => (await loadCore()) !== core);
  await detect(image);
  assert.ok((await loadCore()).HEAPU8.length < 64e6);
  assert.deepEqual(downloads, []);
});

test("Node's worker ends after a huge picture, unless it holds a Picture", async () => {
  const started = once(process, 'worker');
  const held = [await worker.open(image)];
  const [thread] = await started;
  (await worker.open(huge)).close();
  await setTimeout(200);
  await worker.detect(held.pop());
  await until(() => thread.threadId === -1);
  assert.equal((await worker.detect(image)).width, image.width);
});
