// One shape, saved in the ways that data sets and labelling tools save masks.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { evaluate, readMask, toPng } from 'rgbd-saliency';
import * as worker from 'rgbd-saliency/worker';
import { draw } from '../support/inputs.mjs';
import { seededRandom } from '../support/scenes.mjs';

const random = seededRandom(3);
const paint = (Numbers, valueAt) => draw(Numbers, 96, 72, valueAt);
/** How far inside the outline a pixel lies. */
const inset = (x, y) => 24.3 - Math.hypot(x - 48, y - 36);
const soft = (x, y) => Math.min(Math.max(0.5 + inset(x, y) / 6, 0), 1);
const shape = paint(Float32Array, (x, y) => Number(inset(x, y) > 0));

const two = (inside, outside) => (x, y) => (inset(x, y) > 0 ? inside : outside);
const halves = (left, right, outside) => (x, y) => two(x < 48 ? left : right, outside)(x, y);
const rimmed = (inside, rim, outside) => (x, y) =>
  two(inside, inset(x, y) > -3 ? rim : outside)(x, y);
const gray = (valueAt, Numbers = Uint8Array) => paint(Numbers, valueAt);
const png = (colorAt) => toPng(paint(Uint8ClampedArray, colorAt));
const rgb = (...channels) => [...channels, 255];
const [black, white, clear] = [rgb(0, 0, 0), rgb(255, 255, 255), [0, 0, 0, 0]];
const ringing = (x, y) => (Math.abs(inset(x, y)) < 5 ? 14 * random() : 0);

const forms = {
  'level 128': gray(two(128, 0)),
  'level 38': gray(two(38, 0)),
  'level 128 with a soft edge': gray((x, y) => Math.round(128 * soft(x, y))),
  'level 128 with ringing': gray((x, y) => two(128, 0)(x, y) + ringing(x, y)),
  'white with a soft edge': gray((x, y) => Math.round(255 * soft(x, y))),
  'video range': gray(two(235, 16)),
  'class 1 with a void rim': gray(rimmed(1, 255, 0)),
  'class 90 with a void rim': gray(rimmed(90, 255, 0)),
  'a trimap': gray(rimmed(255, 128, 0)),
  'graded, as by several viewers': gray((x, y) => (x < 12 ? 64 : two(255, 0)(x, y))),
  'instances 1 and 2': gray(halves(1, 2, 0)),
  'instances 100 and 200': gray(halves(100, 200, 0)),
  'instances in 16 bits': gray(halves(7, 26001, 0), Uint16Array),
  'a palette of instances': png(halves(rgb(128, 0, 0), rgb(0, 0, 64), black)),
  'red and white instances': png(halves(rgb(255, 0, 0), white, black)),
  'blue with a soft edge': png((x, y) => rgb(0, 0, 255 * soft(x, y))),
  "PASCAL VOC's void rim": png(rimmed(rgb(128, 0, 0), rgb(224, 224, 192), black)),
  'a colour with a white rim': png(rimmed(rgb(0, 128, 0), white, black)),
  viridis: png(two(rgb(253, 231, 37), rgb(68, 1, 84))),
  'black on transparency': png(two(black, clear)),
  'white with soft alpha': png((x, y) => [255, 255, 255, 255 * soft(x, y)]),
  'a faint overlay': png(two([255, 0, 0, 90], clear)),
  'a cut-out': png((x, y) => two(rgb(255 * random() ** 4, 0, 0), clear)(x, y)),
  'white on black, in a transparent margin': png((x, y) =>
    x < 9 ? clear : two(white, black)(x, y),
  ),
};

for (const [name, form] of Object.entries(forms)) {
  test(`reads ${name}`, async () => {
    const mask = await form;
    const { data } = await readMask(mask);
    // A soft edge's middle level may fall to either side.
    assert.ok(data.filter((value, i) => value !== shape.data[i]).length <= 8);
    assert.ok((await evaluate([{ saliency: shape, mask }])).S > 0.99);
  });
}

test('a mask that could be read in two ways, or in none, is refused with the cause', async () => {
  for (const [mask, message] of [
    [gray(halves(127, 255, 0)), /patches of level 127 beside white/],
    [gray(halves(1, 255, 0)), /patches of level 1 beside white/],
    [gray(two(2, 1)), /no clear object on black/],
    [gray((x) => x), /brightest level is 95/],
    [await png(two(rgb(255, 0, 0), white)), /none of them is clearly the background/],
  ]) {
    await assert.rejects(readMask(mask), { code: 'invalid-argument', message });
  }
});

test('empty and full masks stay so', async () => {
  for (const [mask, value] of [
    [gray(() => 0), 0],
    [gray(() => 255), 1],
    [await png(() => [255, 255, 255, 0]), 0],
    [await png(() => black), 0],
    [await png(() => white), 1],
  ]) {
    assert.deepEqual(new Set((await readMask(mask)).data), new Set([value]));
  }
});

test('the worker reads masks too', async () => {
  assert.deepEqual(await worker.readMask(gray(rimmed(1, 255, 0))), shape);
});

test('a mask that is changed straight after the call is read as it was', async () => {
  for (const from of [{ evaluate, readMask }, worker]) {
    const mask = gray(two(255, 0));
    const results = [from.readMask(mask), from.evaluate([{ saliency: shape, mask }])];
    mask.data.fill(0);
    assert.deepEqual([await results[0], (await results[1]).MAE], [shape, 0]);
  }
});
