import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  blur,
  crop,
  cutout,
  detect,
  objects,
  phosphenes,
  refine,
  thumbnail,
  toPng,
} from 'rgbd-saliency';
import { alphaOf, ballScene, mapWith, overlap, pixelAt, seededRandom } from '../support/scenes.mjs';

const square = { width: 1, height: 1 };
const { image, depth, mask } = ballScene();

test('objects are measured and ranked, without specks', async () => {
  const map = mapWith(400, 300, [10, 20, 40, 30, 0.75], [200, 250, 20, 50], [300, 5, 2, 2]);
  assert.deepEqual(await objects(map), [
    {
      id: 1,
      box: { x: 200, y: 250, width: 20, height: 50 },
      center: { x: 210, y: 275 },
      area: 1000,
      score: 1,
    },
    {
      id: 2,
      box: { x: 10, y: 20, width: 40, height: 30 },
      center: { x: 30, y: 35 },
      area: 1200,
      score: 0.75,
    },
  ]);
  assert.equal((await objects(map, { threshold: 0.8 })).length, 1);
  assert.deepEqual(await objects(mapWith(40, 30, [5, 5, 20, 20, 0.4])), []);
});

test('objects agree with a flood fill on random maps', async () => {
  const random = seededRandom(3);
  for (let round = 0; round < 40; round++) {
    const [width, height] = [1 + Math.floor(40 * random()), 1 + Math.floor(40 * random())];
    const data = Float32Array.from({ length: width * height }, () => random() < 0.2 + round / 100);
    const left = data.slice();
    const flood = (x, y) => {
      if (x < 0 || x >= width || !left[y * width + x]) return 0;
      left[y * width + x] = 0;
      return [-1, 0, 1].reduce(
        (sum, dy) => sum + flood(x - 1, y + dy) + flood(x, y + dy) + flood(x + 1, y + dy),
        1,
      );
    };
    const areas = Array.from(data, (_, i) => flood(i % width, Math.floor(i / width))).filter(
      Boolean,
    );
    const found = await objects({ width, height, data });
    assert.deepEqual(
      found.map(({ area }) => area),
      areas.sort((a, b) => b - a),
    );
  }
});

test('a crop centres what fits, and the map when nothing stands out', async () => {
  const at = async (map, shape = square) => Object.values(await crop(map, shape));
  assert.deepEqual(await at(mapWith(300, 100, [180, 20, 40, 40])), [150, 0, 100, 100]);
  assert.deepEqual(await at(mapWith(300, 100, [270, 20, 30, 40])), [200, 0, 100, 100]);
  assert.deepEqual(
    await at(mapWith(300, 100, [20, 0, 20, 90], [100, 0, 10, 10])),
    [15, 0, 100, 100],
  );
  assert.deepEqual(
    await at(mapWith(100, 300, [0, 200, 50, 20]), { width: 640, height: 320 }),
    [0, 185, 100, 50],
  );
  assert.deepEqual(await at(mapWith(300, 100)), [100, 0, 100, 100]);
  assert.deepEqual(await at(mapWith(30, 10), { width: 1e-300, height: 1e300 }), [14, 0, 1, 10]);
});

test('a crop keeps the weightier of two objects whole rather than a part of each', async () => {
  const { x } = await crop(mapWith(300, 100, [40, 0, 60, 70], [110, 0, 60, 100]), square);
  assert.ok(x <= 110 && x + 100 >= 170);
});

test('a crop of an object that is too large holds as much of it as it can', async () => {
  const { x } = await crop(mapWith(400, 100, [50, 40, 200, 10], [250, 0, 100, 100]), square);
  assert.equal(x, 250);
});

test('a crop of a figure that is too tall keeps its head, and of a car its body', async () => {
  const [head, body, mast] = [
    [85, 60, 30, 40],
    [60, 100, 80, 280],
    [70, 10, 3, 90],
  ];
  for (const parts of [
    [head, body],
    [head, body, mast],
  ]) {
    for (const height of [50, 100, 200]) {
      const { y } = await crop(mapWith(200, 400, ...parts), { width: 200, height });
      assert.ok(y <= 62 && y + height >= 100 && y >= 60 - height / 3, `${y} of ${height}`);
    }
  }
  const car = mapWith(300, 200, [70, 50, 160, 30], [10, 80, 280, 70]);
  assert.ok((await crop(car, { width: 5, height: 1 })).y >= 80);
});

test('a sail is no head, so a crop keeps the boat', async () => {
  const sail = Array.from({ length: 260 }, (_, y) => [130 - (y >> 2), 40 + y, 1 + (y >> 2), 1]);
  const { y } = await crop(mapWith(200, 400, ...sail, [30, 300, 140, 40]), { width: 2, height: 1 });
  assert.ok(y + 100 >= 335, `${y}`);
});

test('a focus wins over what stands out, wherever it is', async () => {
  const map = mapWith(300, 100, [10, 20, 60, 60]);
  for (const [x, expected] of [
    [200, 150],
    [0, 0],
    [300, 200],
  ]) {
    assert.equal((await crop(map, { ...square, focus: { x, y: 5 } })).x, expected);
  }
  const data = Uint8Array.from({ length: 300 * 100 * 4 }, (_, i) =>
    i % 4 < 3 ? (i >> 2) % 300 : 255,
  );
  const size = { width: 100, height: 100, focus: { x: 200, y: 5 } };
  assert.equal((await thumbnail({ width: 300, height: 100, data }, map, size)).data[0], 150);
  for (const focus of [{ x: 301, y: 5 }, { x: 5 }, 'top']) {
    await assert.rejects(crop(map, { ...square, focus }), {
      code: 'invalid-argument',
      message: /focus/,
    });
  }
});

test('a thumbnail shows the crop at the size asked for, from a map of any scale', async () => {
  const offCenter = { x: 0.8, radius: 0.2 };
  const wide = ballScene({ width: 360, height: 120, ...offCenter });
  for (const map of [wide.mask, ballScene({ width: 90, height: 30, ...offCenter }).mask]) {
    const small = await thumbnail(wide.image, map, { width: 30, height: 30 });
    const reds = [7, 11, 18, 22].map((x) => pixelAt(small, x, 15)[0] > 170);
    assert.deepEqual([small.width, small.height, ...reds], [30, 30, false, true, true, false]);
  }
});

test("edges follow a large photo's, from detect and from a small map", async () => {
  const large = ballScene({ width: 1600, height: 1200 });
  const small = await detect(large.image, large.depth, { maxSize: 200 });
  for (const map of [
    await detect(large.image, large.depth),
    alphaOf(await cutout(large.image, small)),
  ]) {
    const unsure = map.data.filter((value) => value > 0.1 && value < 0.9).length;
    assert.ok(overlap(map, large.mask) > 0.995, `overlap ${overlap(map, large.mask)}`);
    assert.ok(unsure < 2 * Math.PI * 300, `${unsure} unsure pixels`);
  }
});

test('phosphenes light the salient cells only, with dark gaps between', async () => {
  const view = await phosphenes(await toPng(image), mask, { columns: 8, rows: 6 });
  assert.deepEqual([view.width, view.height], [160, 120]);
  assert.ok(pixelAt(view, 70, 50)[0] > 150);
  assert.ok(pixelAt(view, 80, 60)[0] < 5);
  assert.deepEqual(pixelAt(view, 10, 10), [0, 0, 0, 255]);
});

test('refine mends a damaged map, with or without depth, and leaves an empty one empty', async () => {
  const damaged = structuredClone(mask);
  for (let y = 55; y < 63; y++) damaged.data.fill(0, y * 160 + 70, y * 160 + 90);
  for (let y = 10; y < 18; y++) damaged.data.fill(1, y * 160 + 10, y * 160 + 20);
  for (const given of [depth, null]) {
    const { data } = await refine(damaged, image, given);
    assert.ok(data[59 * 160 + 80] > 0.6 && data[14 * 160 + 15] < 0.4);
  }
  assert.deepEqual(await refine(mapWith(80, 60), image), mapWith(80, 60));
});

test('pictures of one pixel and of one row work', async () => {
  for (const width of [1, 700]) {
    const photo = { width, height: 1, data: new Uint8ClampedArray(4 * width).fill(255) };
    const map = mapWith(width, 1, [0, 0, width, 1]);
    assert.deepEqual(await cutout(photo, map), photo);
    assert.deepEqual(await blur(photo, map), photo);
    assert.equal((await detect(photo)).data.length, width);
    assert.equal((await refine(map, photo)).data.length, width);
  }
});

test('bad arguments are refused with their cause', async () => {
  const refuses = (promise, code, message) =>
    assert.rejects(promise, { name: 'SaliencyError', code, message });
  const users = [
    (map) => cutout(image, map),
    (map) => blur(image, map),
    (map) => thumbnail(image, map, square),
    (map) => phosphenes(image, map),
    (map) => refine(map, image),
  ];
  for (const use of users)
    await refuses(use(mapWith(120, 160)), 'size-mismatch', /120×160.*160×120/);
  for (const use of [...users, objects, (map) => crop(map, square)]) {
    await refuses(use(undefined), 'invalid-argument', /Float32Array/);
    for (const value of [NaN, 255, -1]) {
      await refuses(
        use(mapWith(160, 120, [9, 7, 1, 1, value])),
        'invalid-argument',
        /Row 7.*0 to 1/,
      );
    }
  }
  for (const shape of [
    undefined,
    { width: 0, height: 5 },
    { width: '4', height: 3 },
    { width: 4, height: Infinity },
  ]) {
    await refuses(crop(mask, shape), 'invalid-argument', /area/);
    await refuses(thumbnail(image, mask, shape), 'invalid-argument', /whole numbers/);
  }
  await refuses(objects(mask, { threshold: 128 }), 'invalid-argument', /threshold/);
  await refuses(phosphenes(image, mask, { columns: 2.5 }), 'invalid-argument', /whole numbers/);
  await refuses(phosphenes(image, mask, { rows: 121 }), 'invalid-argument', /fewer/);
});
