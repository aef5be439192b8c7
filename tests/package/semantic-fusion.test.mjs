import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { detect, evaluate, init, objects, open } from 'rgbd-saliency';
import { sample } from '../support/inputs.mjs';
import { ballScene, overlap, seededRandom } from '../support/scenes.mjs';

const method = 'semantic-fusion';
const scoreOf = async (saliency, mask) => (await evaluate([{ saliency, mask }])).S;

/** Two balls of one colour. */
function twoBalls() {
  const [left, right] = [0.27, 0.73].map((x) =>
    ballScene({ width: 320, height: 240, x, radius: 0.2 }),
  );
  const data = left.image.data.map((value, i) =>
    right.mask.data[i >> 2] ? right.image.data[i] : value,
  );
  const both = left.mask.data.map((value, i) => value + right.mask.data[i]);
  return {
    image: { ...left.image, data },
    masks: { left: left.mask, right: right.mask, both: { ...left.mask, data: both } },
  };
}

const { image, masks } = twoBalls();
const [onLeft, onRight] = [86, 234].map((x) => ({ x, y: 120 }));
const balls = await open(image, null);
after(() => balls.close());

test('its two files load only when asked for, with progress', async () => {
  const loaded = new Map();
  await init({ onProgress: ({ file, loaded: bytes }) => loaded.set(file, bytes) });
  await detect(balls);
  const large = ['dinov2-small.safetensors', 'semantic-fusion.safetensors'];
  assert.ok(large.every((file) => !loaded.has(file)));
  await init({ methods: [method] });
  assert.ok(large.every((file) => loaded.get(file) > 1e6));
  assert.ok(loaded.get(large[0]) + loaded.get(large[1]) < 15e6);
});

test('it finds the teapot by its depth, and the duck with or without', async () => {
  const teapot = await open(sample('teapot.jpg'), sample('teapot-depth.png'));
  const duck = await open(sample('duck.jpg'), sample('duck-depth.png'));
  const scores = async (picture, mask) => [
    await scoreOf(await detect(picture, undefined, { method }), sample(mask)),
    await scoreOf(await detect(picture, null, { method }), sample(mask)),
  ];
  const [withDepth, without] = await scores(teapot, 'teapot-mask.png');
  assert.ok(withDepth > 0.93 && withDepth > without, `${withDepth}, ${without}`);
  for (const score of await scores(duck, 'duck-mask.png')) assert.ok(score > 0.95, `${score}`);
  teapot.close();
  duck.close();
});

test('useless depth does no harm', async () => {
  const random = seededRandom(3);
  const foreign = ballScene({ width: 320, height: 240, x: 0.5, y: 0.2, radius: 0.15 }).depth;
  const noise = { ...foreign, data: foreign.data.map(() => 500 + 4000 * random()) };
  for (const depth of [foreign, noise]) {
    assert.ok(overlap(await detect(balls, depth, { method }), masks.both) > 0.95);
  }
});

test('a blank wall has no objects, and no confidence', async () => {
  const random = seededRandom(4);
  const data = image.data.map(
    (_, i) => [205, 195, 175, 255][i % 4] + 8 * random() - (i % 4 < 3) * i * 1e-4,
  );
  const map = await detect({ ...image, data }, null, { method });
  assert.deepEqual(await objects(map, { threshold: 0.2 }), []);
  assert.ok(map.confidence < 0.5);
});

test('a box or points choose the object, and the method', async () => {
  const cases = [
    ['left', { points: [onLeft] }],
    ['right', { points: [onRight] }],
    ['right', { box: { x: 180, y: 66, width: 110, height: 110 } }],
    ['right', { box: { x: 180, y: 66, width: 900, height: 110 }, points: [onRight] }],
    ['both', { points: [onLeft, onRight] }],
    ['left', { points: [onLeft, { ...onRight, keep: false }] }],
    ['left', { points: [{ ...onRight, keep: false }] }],
  ];
  for (const [wanted, choice] of cases) {
    const map = await detect(balls, null, choice);
    assert.equal(map.method, method);
    assert.ok(overlap(map, masks[wanted]) > 0.9, JSON.stringify(choice));
  }
  assert.equal((await detect(balls, null, { points: [] })).method, 'pixel-fusion');
});

test('an open picture gives what a fresh one does, whatever was asked before', async () => {
  const choice = { points: [onRight] };
  await detect(balls, null, { points: [onLeft] });
  await detect(sample('duck.jpg'), null, choice);
  assert.deepEqual(await detect(balls, null, choice), await detect(image, null, choice));
});

test('a kept point is always inside, and a dropped one outside', async () => {
  const random = seededRandom(8);
  for (const settings of [
    {},
    { maxSize: 100 },
    { propagate: true },
    { box: { x: 0, y: 0, width: 9, height: 9 } },
  ]) {
    // In pairs that touch and contradict each other, anywhere up to the last pixel.
    const step = settings.maxSize ? 4 : 1;
    const points = [{ x: 319.9, y: 239.9 }];
    for (let y = 10; y < 230; y += 30) {
      const x = Math.floor(random() * 310);
      points.push({ x, y }, { x: x + step, y, keep: false });
    }
    const { width, height, data } = await detect(balls, null, { ...settings, points });
    for (const { x, y, keep = true } of points) {
      const at = (value, side, full) => Math.floor(((Math.floor(value) + 0.5) * side) / full);
      assert.equal(data[at(y, height, 240) * width + at(x, width, 320)] > 0.5, keep);
    }
  }
});

test('a choice that means nothing is refused, with its cause', async () => {
  const box = { x: 10, y: 10, width: 50, height: 50 };
  const cases = [
    [{ points: [onLeft, { x: 320, y: 5 }] }, /Point 2 lies off the 320×240 photo/],
    [{ points: [{ x: 5, y: -0.5 }] }, /Point 1 lies off/],
    [{ points: [{ x: 1e300, y: 5 }] }, /Point 1 lies off/],
    [{ points: [{ x: NaN, y: 5 }] }, /Each point must be/],
    [{ points: [[5, 5]] }, /Each point must be/],
    [{ points: onLeft }, /must be a list/],
    [{ points: [{ ...onLeft, keep: 0 }] }, /true or false/],
    [{ points: [{ ...onLeft, label: 0 }] }, /no option "label"/],
    [{ points: Array(257).fill(onLeft) }, /at most 256/],
    [{ box: { ...box, width: 0 } }, /box is empty/],
    [{ box: { ...box, height: -5 } }, /box is empty/],
    [{ box: { ...box, x: 320 } }, /holds nothing of the 320×240 photo/],
    [{ box: [10, 10, 50, 50] }, /box must be/],
    [{ box, method: 'pixel-fusion' }, /takes no box or points/],
    [{ points: [onLeft], method: 'mb+' }, /takes no box or points/],
  ];
  for (const [options, message] of cases) {
    await assert.rejects(detect(balls, null, options), { code: 'invalid-argument', message });
  }
});

test('confidence is high for a clear object, lower for a muddle, and null for other methods', async () => {
  const random = seededRandom(6);
  const blocks = Array.from({ length: 4 * 48 }, () => 255 * random());
  const data = image.data.map((_, i) => {
    const [x, y] = [(i >> 2) % 320, Math.floor(i / 1280)];
    return i % 4 === 3 ? 255 : blocks[4 * (Math.floor(y / 40) * 8 + Math.floor(x / 40)) + (i % 4)];
  });
  for (const name of ['pixel-fusion', method]) {
    const clear = await detect(sample('duck.jpg'), sample('duck-depth.png'), { method: name });
    const muddle = await detect({ ...image, data }, null, { method: name });
    assert.ok(clear.confidence > 0.85 && clear.confidence <= 1, `${name}: ${clear.confidence}`);
    assert.ok(muddle.confidence >= 0 && muddle.confidence < 0.7, `${name}: ${muddle.confidence}`);
  }
  assert.equal((await detect(balls, null, { method: 'mb+' })).confidence, null);
});

test('your own head runs on the shipped backbone, and a damaged one is refused', async () => {
  const weights = readFileSync('weights/semantic-fusion.safetensors');
  assert.deepEqual(await detect(balls, null, { weights }), await detect(balls, null, { method }));
  await assert.rejects(detect(balls, null, { weights: weights.fill(0, weights.length >> 1) }), {
    code: 'invalid-weights',
    message: /checksum/,
  });
});
