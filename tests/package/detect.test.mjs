import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { detect, readImage, SaliencyError, toPng } from 'rgbd-saliency';
import { loadCore } from '../../wasm/dist/runtime/core.js';
import { ballScene, largestDifference, overlap } from '../support/scenes.mjs';

const { image, depth, mask } = ballScene({ x: 0.4 });
const method = 'deep-fusion';
const weights = readFileSync('weights/deep-fusion.safetensors');
const withText = (from, to) => Buffer.from(weights.toString('latin1').replace(from, to), 'latin1');

test('deep-fusion finds the ball, and propagation sharpens it', async () => {
  const map = await detect(image, depth, { method });
  assert.deepEqual([map.width, map.height, map.method, map.depth.near], [160, 120, method, 'low']);
  assert.ok(overlap(map, mask) > 0.9);

  const error = ({ data }) =>
    data.reduce((sum, value, i) => sum + Math.abs(value - mask.data[i]), 0);
  assert.ok(error(map) < error(await detect(image, depth, { method, propagate: false })));
});

test('maxSize gives a smaller map of the same shape, never a larger one', async () => {
  const sides = async (maxSize) => {
    const { width, height, data } = await detect(image, depth, { method, maxSize });
    return [width, height, data.length];
  };
  assert.deepEqual(await sides(40), [40, 30, 1200]);
  assert.deepEqual(await sides(2 ** 40), [160, 120, 19200]);
});

test("a user's weights are used, and name their own method", async () => {
  const own = await detect(image, depth, { weights });
  assert.equal(own.method, method);
  assert.deepEqual(own.data, (await detect(image, depth, { method })).data);
  const other = await detect(image, depth, { weights: 'tests/fixtures/format-1.safetensors' });
  assert.ok(largestDifference(own, other) > 0.1);
});

for (const [name, code, message, call] of [
  ['a missing file', 'unreadable-source', /photo "gone.jpg"/, () => detect('gone.jpg')],
  ['an empty file', 'empty-file', /depth map/, () => detect(image, new Uint8Array())],
  ['no depth', 'depth-required', /needs depth/, () => detect(image, null, { method })],
  [
    'an unknown method',
    'invalid-argument',
    /deep-fusion/,
    () => detect(image, depth, { method: 'x' }),
  ],
  ['a size of 0', 'invalid-argument', /maxSize/, () => detect(image, depth, { maxSize: 0 })],
  [
    'cut weights',
    'invalid-weights',
    /cut short/,
    () => detect(image, depth, { weights: weights.subarray(0, -1) }),
  ],
  [
    "another method's weights",
    'invalid-weights',
    /are for deep-fusion/,
    () => detect(image, depth, { weights, method: 'pixel-fusion' }),
  ],
  [
    'weights of a later format',
    'invalid-weights',
    /newer release/,
    () => detect(image, depth, { weights: withText('version":"2', 'version":"3') }),
  ],
  [
    'an aborted call',
    'aborted',
    /aborted/,
    () => detect(image, depth, { signal: AbortSignal.abort() }),
  ],
]) {
  test(`${name} is refused, and the next call works`, async () => {
    await assert.rejects(call, { name: 'SaliencyError', code, message });
    await assert.rejects(call, SaliencyError);
    assert.ok(overlap(await detect(image, depth), mask) > 0.9);
  });
}

test('failures use up no stack and next to no heap, also two in one call', async () => {
  const core = await loadCore();
  const text = Buffer.from('no picture');
  const [stack, used] = [core.stackSave(), core.bytesInUse()];
  for (let i = 0; i < 100; i++) await assert.rejects(detect(text, text, { method: 'x' }));
  await setTimeout(0);
  assert.equal(core.stackSave(), stack);
  // Embind does not free a string argument when its call throws.
  const perFailure = (core.bytesInUse() - used) / 300;
  assert.ok(perFailure < 40, `${perFailure} bytes`);
});

test('the heap stays under 64 MB for 640×480, and a call leaves not a byte on it', async () => {
  const pair = ballScene({ width: 640, height: 480 });
  const core = await loadCore();
  const used = [];
  for (let call = 0; call < 12; call++) {
    await detect(pair.image, pair.depth, call % 2 ? { method } : {});
    used.push([core.bytesInUse(), core.HEAPU8.length]);
  }
  assert.ok(core.HEAPU8.length < 64e6);
  assert.deepEqual(used.at(-1), used[3]);
});

test('toPng keeps pixels exactly, and rounds a map to grey', async () => {
  const pixels = {
    width: 2,
    height: 2,
    data: Uint8ClampedArray.from({ length: 16 }, (_, i) => i * 17),
  };
  assert.deepEqual(await readImage(await toPng(pixels)), pixels);
  const map = { width: 3, height: 2, data: new Float32Array([0, 0.5, 1, -1, 2, NaN]) };
  const { data } = await readImage(await toPng(map));
  assert.deepEqual([...data.filter((_, i) => i % 4 === 0)], [0, 128, 255, 0, 255, 0]);
});
