import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as direct from 'rgbd-saliency';
import * as worker from 'rgbd-saliency/worker';
import { ball, block, camera, height, render, union, width } from '../support/rendering.mjs';
import { ballScene, mapWith, overlap, seededRandom } from '../support/scenes.mjs';

const { detect, objects, open, readDepth } = direct;

/** A tall box, a ball before it, a book, and a small box on the book. All touch in the photo. */
const table = render([
  block([-170, 0, 640], [10, 220, 700]),
  ball([-50, 55, 520], 55),
  block([-10, 0, 470], [220, 45, 630]),
  block([70, 45, 520], [150, 135, 580]),
]);

const withValues = (picture, convert, Values = Float32Array) => ({
  ...picture,
  data: Values.from(picture.data, convert),
});

function spread({ box, mask }, size = table.map) {
  const map = mapWith(size.width, size.height);
  mask.forEach((value, i) => {
    map.data[(box.y + Math.floor(i / box.width)) * map.width + box.x + (i % box.width)] = value;
  });
  return map;
}

/** There is one object for each solid, and it covers that solid. */
function assertMatches(found, { labels }, least = 0.9) {
  const count = Math.max(...new Set(labels));
  assert.equal(found.length, count);
  for (let label = 1; label <= count; label++) {
    const truth = { data: labels.map((value) => value === label) };
    const best = Math.max(...found.map((object) => overlap(spread(object), truth)));
    assert.ok(best > least, `solid ${label} is overlapped by ${best}`);
  }
}

function toDisparity(depth, noise = 0) {
  const random = seededRandom(7);
  const nearest = depth.data.reduce((a, b) => Math.min(a, b));
  const toLevel = (z) => Math.round((240 * nearest) / z + noise * (random() - 0.5));
  return { ...withValues(depth, toLevel, Uint8Array), near: 'high' };
}

test('masks hold exactly the pixels above the threshold', async () => {
  const random = seededRandom(2);
  const map = withValues(mapWith(37, 23), () => random() * 0.8);
  const found = await objects(map, { masks: true });
  const sum = new Float32Array(map.data.length);
  for (const object of found) {
    assert.equal(object.mask.filter(Boolean).length, object.area);
    spread(object, map).data.forEach((value, i) => (sum[i] += value));
  }
  assert.deepEqual(
    sum,
    map.data.map((value) => (value > 0.5 ? 255 : 0)),
  );
  assert.ok(!('mask' in (await objects(map))[0]));
});

test('things that touch in the photo are parted, in millimetres or metres, with noise or holes', async () => {
  assert.equal((await objects(table.map)).length, 1);
  const random = seededRandom(1);
  for (const depth of [
    table.depth,
    withValues(table.depth, (z) => z / 1000),
    withValues(table.depth, (z) => z + 4 * (random() - 0.5)),
    withValues(table.depth, (z) => (random() < 0.02 ? 0 : z), Uint16Array),
  ]) {
    assertMatches(await objects(table.map, { depth, masks: true }), table);
  }
});

test('the table is left out, also where the map chose it', async () => {
  const { depth, labels } = table;
  const generous = mapWith(width, height, [75, 15, 210, 175]);
  const mat = mapWith(width, height, [10, 5, 300, 230]);
  const matAlone = withValues(mat, (value, i) => (labels[i] ? 0 : value));
  for (const map of [generous, mat, matAlone]) {
    assertMatches(await objects(map, { depth, masks: true }), table);
  }
});

test('a map of one thing gives that thing alone', async () => {
  const labels = table.labels.map((label) => label === 4);
  const map = withValues(table.map, (_, i) => labels[i]);
  assertMatches(await objects(map, { depth: table.depth, masks: true }), { labels });
});

test('what is flat throughout, such as a poster, stays', async () => {
  const map = mapWith(width, height, [60, 60, 150, 100]);
  const [poster, ...others] = await objects(map, { depth: render([]).depth });
  assert.deepEqual([poster.area, others], [15000, []]);
});

test('a chair and a person stay whole in any depth, and apart from each other', async () => {
  const legs = [-500, -100].flatMap((x) =>
    [2400, 2800].map((z) => block([x, 0, z], [x + 50, 420, z + 50])),
  );
  const seat = block([-500, 420, 2400], [-50, 470, 2850]);
  const chair = union(...legs, seat, block([-500, 470, 2800], [-50, 950, 2850]));
  const person = union(
    ball([0, 1560, 3700], 120),
    block([-230, 800, 3600], [230, 1450, 3800]),
    block([-200, 0, 3620], [-30, 800, 3780]),
    block([30, 0, 3620], [200, 800, 3780]),
    block([130, 1250, 3200], [230, 1350, 3600]),
  );
  const scene = render([chair, person], { above: 1400, tilt: 12 });
  for (const depth of [scene.depth, toDisparity(scene.depth), toDisparity(scene.depth, 4)]) {
    assertMatches(await objects(scene.map, { depth, masks: true }), scene, 0.8);
  }
});

test('distance and position are right to 1%, at any size of map', async () => {
  // Two cards that face a level camera. Their centres are known without rendering.
  const cards = [
    { x: -300, y: 200, z: 1500 },
    { x: 600, y: -350, z: 2400 },
  ];
  const solids = cards.map(({ x, y, z }) =>
    block([x - 150, 900 - y, z], [x + 150, 1100 - y, z + 1]),
  );
  const { depth, map } = render(solids, { above: 1000, tilt: 0 });
  const halve = ({ data }) => {
    const pick = (_, i) => data[2 * (i % 160) + 2 * width * Math.floor(i / 160)];
    return { width: 160, height: 120, data: data.slice(0, 160 * 120).map(pick) };
  };
  for (const inputs of [
    [map, depth],
    [halve(map), depth],
    [map, halve(depth)],
  ]) {
    const found = await objects(inputs[0], { depth: inputs[1], camera });
    assert.equal(found.length, 2);
    for (const [index, { x, y, z }] of cards.entries()) {
      const { distance, position } = found[index];
      assert.equal(distance, z);
      assert.ok(Math.hypot(position.x - x, position.y - y, position.z - z) < 0.004 * z);
    }
  }

  // Half of a ball's disc is nearer than the radius over √2 before its centre.
  const round = render([ball([0, 1000, 2000], 200)], { above: 1000, tilt: 0 });
  const [{ position }] = await objects(round.map, { depth: round.depth, camera });
  assert.ok(Math.hypot(position.x, position.y, position.z - (2000 - 200 / Math.SQRT2)) < 18);
});

test('an object with only holes has no distance', async () => {
  const map = mapWith(width, height, [20, 20, 40, 40]);
  const depth = withValues(table.depth, (z, i) => (map.data[i] ? NaN : z));
  const [glass] = await objects(map, { depth, camera });
  assert.deepEqual([glass.area, 'distance' in glass, 'position' in glass], [1600, false, false]);
});

test('depth may be a Picture or a Depth, here or in the worker', async () => {
  const { image, depth } = ballScene();
  const lens = { fx: 150, fy: 150, cx: 60, cy: 50 };
  const map = await detect(image, depth, { maxSize: 80 });
  const expected = await objects(map, { depth, camera: lens, masks: true });
  assert.ok(Math.abs(expected[0].position.x - (19.5 * expected[0].distance) / 150) < 10);
  for (const api of [direct, worker]) {
    const picture = await api.open(image, depth);
    for (const given of [depth, picture, await readDepth(depth)]) {
      assert.deepEqual(
        await api.objects(map, { depth: given, camera: lens, masks: true }),
        expected,
      );
    }
    picture.close();
  }
});

test('depth is read with the near end that detect used', async () => {
  const { image, depth } = ballScene();
  const map = await detect(image, depth, { near: 'high' });
  await assert.rejects(objects(map, { depth, camera }), /high values are near/);
});

test('ids follow objects as they move, swap ranks, come and go', async () => {
  const first = await objects(mapWith(200, 100, [10, 10, 30, 30], [100, 40, 20, 20, 0.8]));
  const second = await objects(
    mapWith(200, 100, [18, 14, 30, 30, 0.7], [108, 40, 22, 22], [170, 5, 20, 20, 0.9]),
    { previous: first },
  );
  const third = await objects(mapWith(200, 100, [166, 9, 20, 20], [10, 85, 10, 10, 0.6]), {
    previous: JSON.parse(JSON.stringify(second)),
  });
  assert.deepEqual(
    [first, second, third].map((list) => list.map(({ id }) => id)),
    [
      [1, 2],
      [2, 3, 1],
      [3, 4],
    ],
  );
});

test('any map and depth give objects that do not overlap', async () => {
  const random = seededRandom(4);
  const side = (most) => 1 + Math.floor(most * random());
  for (let round = 0; round < 60; round++) {
    const [across, down, scale] = [side(50), side(50), side(3)];
    const patch = () => [side(across) - 1, side(down) - 1, side(20), side(20), 0.5 + random() / 2];
    const map = mapWith(across * scale, down * scale, patch(), patch(), patch());
    const steps = mapWith(across, down, patch(), patch(), patch());
    const [unit, noise] = [[1, 1000, -5, 1e30][round % 4], random() ** 4];
    const depth = withValues(steps, (step) => unit * (1.2 - step / 3 + noise * random()));
    const sum = new Float32Array(map.data.length);
    for (const object of await objects(map, { depth, masks: true })) {
      spread(object, map).data.forEach((value, i) => (sum[i] += value));
    }
    assert.ok(sum.every((value) => value <= 255));
  }
});

test('what does not fit is refused with its cause', async () => {
  const { map, depth } = table;
  const [object] = await objects(map);
  const colorOnly = await open(ballScene().image);
  const bytes = await readDepth({ ...toDisparity(depth), near: 'low' });
  for (const [options, message, code = 'invalid-argument'] of [
    [{ depth: ballScene({ width: 120 }).depth }, /120×120 .* 320×240/, 'size-mismatch'],
    [{ depth: colorOnly }, /no depth/, 'not-depth'],
    [{ depth, camera: { cx: 1, cy: 1 } }, /no focal length/],
    [{ depth, camera: { ...camera, fy: 0 } }, /no focal length/],
    [{ depth, camera: null }, /no focal length/],
    [{ depth, camera: { fx: 1, fy: 1 } }, /no centre/],
    [{ camera }, /needs depth/],
    [{ depth: toDisparity(depth), camera }, /disparity/],
    [{ depth: bytes, camera }, /8 bits/],
    [{ masks: 1 }, /true or false/],
    [{ previous: object }, /must be the list/],
    [{ previous: [{ box: object.box }] }, /must be the list/],
    [{ previous: [object, object] }, /same id/],
  ]) {
    await assert.rejects(objects(map, options), { code, message });
  }
  colorOnly.close();
});
