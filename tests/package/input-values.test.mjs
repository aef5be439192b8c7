// Holes, the near end and the options, on depth that is already in memory.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { detect, methods, readDepth } from 'rgbd-saliency';
import { explainEnclosure } from 'rgbd-saliency/explain';
import {
  colorAt,
  disparityAt,
  draw,
  drawScene,
  isHole,
  millimetresAt,
} from '../support/inputs.mjs';
import { ballScene, largestDifference, seededRandom } from '../support/scenes.mjs';

const photo = drawScene(Uint8Array, colorAt, 4);
const scene = (Numbers, valueAt) => drawScene(Numbers, valueAt, 4);
/** Depth as every method sees it, at 320×240. A map would show little of a fault in it. */
const nearnessOf = async (depth) =>
  (await explainEnclosure(photo, depth, { near: 'low' })).nearness;
const countHoles = ({ data }) => data.filter(Number.isNaN).length;
const patched = (marker, valueAt) => (x, y) => (isHole(x, y) ? marker : valueAt(x, y));
const metresAt = (x, y) => millimetresAt(x, y) / 1000;
const isSpeck = (x, y) => x % 8 < 1 && y % 6 < 1;

for (const [kind, Numbers, marker, valueAt] of [
  ['0 in millimetres', Uint16Array, 0, millimetresAt],
  ['65535 in millimetres', Uint16Array, 65535, millimetresAt],
  ["2047 in Kinect's codes", Uint16Array, 2047, (x, y) => millimetresAt(x, y) / 3],
  ['0 in metres', Float32Array, 0, metresAt],
  ['-9999 in metres', Float64Array, -9999, metresAt],
  ['infinity', Float32Array, Infinity, metresAt],
  ['NaN', Float32Array, NaN, metresAt],
  ['0 in signed integers', Int32Array, 0, millimetresAt],
]) {
  test(`${kind} is a hole, and leaves no mark on the scene`, async () => {
    const depth = scene(Numbers, patched(marker, valueAt));
    assert.equal(countHoles(await readDepth(depth)), 16 * 12);
    // The hole is 3 rows of floor high, and the floor comes 0.03 nearer in each row.
    const whole = await nearnessOf(scene(Numbers, valueAt));
    assert.ok(largestDifference(await nearnessOf(depth), whole) < 0.05);
  });
}

const stretched = (top) => (x, y) => Math.max(0, ((2900 - millimetresAt(x, y)) / 1600) * top);
for (const [kind, Numbers, valueAt] of [
  ['2047 among millimetres', Uint16Array, patched(2047, millimetresAt)],
  ['2047 as the farthest distance', Uint16Array, (x, y) => 2047 - Math.floor(x + 24 * y)],
  ["an estimator's 0 and 65535", Uint16Array, (x, y) => Math.min(65535, stretched(65535)(x, y))],
  ["an estimator's sky at 0", Float32Array, stretched(12)],
  ['0 among negative disparities', Float32Array, patched(0, (x, y) => disparityAt(x, y) - 100)],
  ['a negative backdrop', Float32Array, (x, y) => (disparityAt(x, y) > 200 ? 5 + x : -2)],
  [
    'a black backdrop in 8 bits',
    Uint8Array,
    (x, y) => (disparityAt(x, y) > 200 ? disparityAt(x, y) : 0),
  ],
]) {
  test(`${kind} is no hole`, async () => {
    assert.equal(countHoles(await readDepth(scene(Numbers, valueAt))), 0);
  });
}

test("a sensor's scattered or framing zeros are holes even in 8 bits", async () => {
  const framed = scene(Uint8Array, (x, y) =>
    x < 1 || x >= 31 || y < 1 ? 0 : millimetresAt(x, y) / 16,
  );
  assert.equal(countHoles(await readDepth(framed)), 128 * 96 - 120 * 92);
  const depth = scene(Uint8Array, (x, y) => (isSpeck(x, y) ? 0 : millimetresAt(x, y) / 16));
  assert.equal(countHoles(await readDepth(depth)), 16 * 16);
});

test('a map and its negative give the same saliency', async () => {
  for (let seed = 1; seed <= 6; seed++) {
    const random = seededRandom(seed * 7919);
    const { image, depth } = ballScene({
      x: 0.3 + 0.4 * random(),
      radius: 0.1 + 0.2 * random(),
      seed,
    });
    const [Numbers, top, divisor] = seed % 2 ? [Uint16Array, 65535, 1] : [Uint8Array, 255, 12];
    const data = Numbers.from(depth.data, (value) => (random() < 0.02 ? 0 : value / divisor));
    const plain = await detect(image, { ...depth, data });
    const negative = await detect(image, { ...depth, data: data.map((value) => top - value) });
    assert.deepEqual([plain.depth.near, negative.depth.near], ['low', 'high']);
    assert.ok(largestDifference(plain, negative) < 1e-3);
  }
});

test('plain shapes before a flat wall are taken to be nearer', async () => {
  for (const isInside of [
    (x, y) => Math.abs(x - 16) < 7 && Math.abs(y - 12) < 6,
    (x, y) => Math.hypot(x - 22, y - 9) < 4,
  ]) {
    assert.equal(
      (await readDepth(scene(Uint8Array, (x, y) => (isInside(x, y) ? 200 : 40)))).near,
      'high',
    );
  }
});

test('a few stray values do not flatten the scene', async () => {
  const strays = scene(Float32Array, (x, y) =>
    x % 8 === 0 && y % 6 === 0 ? 1e30 : metresAt(x, y),
  );
  const [clean, spotted] = [
    await nearnessOf(scene(Float32Array, metresAt)),
    await nearnessOf(strays),
  ];
  const [ball, wall, floor] = [
    [130, 110],
    [290, 30],
    [290, 220],
  ].map(([x, y]) => y * 320 + x);
  assert.ok(clean.data[ball] - clean.data[wall] > 0.8);
  for (const at of [ball, wall, floor])
    assert.ok(Math.abs(spotted.data[at] - clean.data[at]) < 0.01);
});

test('an infinite backdrop is kept, and is far', async () => {
  const isThing = (x, y) => Math.abs(y - 12) < 5 && Math.abs(Math.abs(x - 16) - 6) < 4;
  const depth = scene(Float32Array, (x, y) => (isThing(x, y) ? 5 + x / 4 : Infinity));
  const read = await readDepth(depth);
  assert.deepEqual([read.data, read.near], [depth.data, 'low']);
  for (const given of [depth, read]) {
    const { data } = await nearnessOf(given);
    const [backdrop, nearer, farther] = [160, 100, 220].map((x) => data[120 * 320 + x]);
    assert.ok(backdrop === 0 && nearer > 0.9 && farther > 0.9);
  }
  for (const options of [{ near: 'high' }, { holes: [Infinity] }]) {
    assert.ok(!(await readDepth(depth, options)).data.includes(Infinity));
  }
});

test("infinity in a stereo matcher's blind strip is a hole", async () => {
  const depth = scene(Float32Array, (x, y) => (x < 4 ? Infinity : disparityAt(x, y)));
  assert.equal(countHoles(await readDepth(depth)), 16 * 96);
});

test("SUN RGB-D's wrapped distances count as far", async () => {
  const farAt = (x, y) => Math.round(2.9 * millimetresAt(x, y));
  const rotated = scene(Uint16Array, (x, y) => (farAt(x, y) << 3) | (farAt(x, y) >> 13));
  const expected = await detect(photo, scene(Uint16Array, farAt));
  assert.equal(largestDifference(await detect(photo, rotated, { near: 'low' }), expected), 0);
});

test('near, holes and range override what is found', async () => {
  const depth = scene(Uint16Array, patched(0, millimetresAt));
  const stated = await readDepth(depth, { near: 'high', holes: [] });
  assert.deepEqual([stated.near, stated.nearGuessed, countHoles(stated)], ['high', false, 0]);
  const listed = await readDepth(depth, { holes: [1, 2, 3000, 0] });
  assert.equal(countHoles(listed), depth.data.filter((v) => v === 0 || v === 3000).length);

  const flat = await detect(photo, depth, { method: 'acsd', range: [0, 1000] });
  const full = await detect(photo, depth, { method: 'acsd', range: [1000, 3000] });
  assert.ok(largestDifference(flat, full) > 0.5);
});

for (const options of [
  { near: 'up' },
  { holes: 0 },
  { holes: ['0'] },
  { range: [2, 1] },
  { range: [0, Infinity] },
  { range: [0] },
]) {
  test(`${JSON.stringify(options)} is refused`, async () => {
    await assert.rejects(readDepth(scene(Uint8Array, disparityAt), options), {
      code: 'invalid-argument',
    });
  });
}

test('another resolution is resampled, and another shape is refused with both sizes', async () => {
  const nearly = draw(Uint16Array, 65, 48, (x, y) => millimetresAt(x / 2, y / 2));
  assert.equal((await detect(photo, nearly)).width, 128);
  await assert.rejects(detect(photo, draw(Uint16Array, 48, 48, millimetresAt)), {
    code: 'size-mismatch',
    message: /48×48.*128×96/,
  });
});

for (const { name: method } of await methods()) {
  test(`${method} maps tiny, thin and flat pictures`, async () => {
    for (const [width, height, contrast] of [
      [1, 1, 0],
      [300, 1, 1],
      [2, 500, 1],
      [40, 30, 0],
    ]) {
      const levelAt = (x, y) => 60 + contrast * (((x + y) * 7) % 150);
      const image = draw(Uint8Array, width, height, (x, y) => [levelAt(x, y), 90, 30, 255]);
      const { data } = await detect(image, draw(Uint16Array, width, height, levelAt), { method });
      assert.equal(data.length, width * height);
      assert.ok(data.every((value) => value >= 0 && value <= 1));
    }
  });
}
