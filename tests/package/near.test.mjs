// Which end is near, on drawn scenes whose answer is known.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readDepth } from 'rgbd-saliency';
import { draw } from '../support/inputs.mjs';
import { seededRandom } from '../support/scenes.mjs';

const random = seededRandom(11);
const side = 192;
const between = (low, high) => low + (high - low) * random();

/** The height of a dome of radius 1, or 0 beside it. */
const dome = (u, v) => Math.sqrt(Math.max(0, 1 - u * u - v * v));

/** Each gives a new scene: a function from a place, -1 to 1 on both axes, to millimetres. */
const scenes = {
  'a table from above'() {
    const [tiltX, tiltY] = [between(-0.1, 0.1), between(-0.1, 0.1)];
    const things = [0, 1, 2].map(() => [between(-0.5, 0.5), between(-0.5, 0.5)]);
    return (x, y) => {
      const height = Math.max(...things.map(([u, v]) => dome((x - u) * 5, (y - v) * 6)));
      return (800 - (height > 0 ? 30 + 40 * height : 0)) / (1 + tiltX * x + tiltY * y);
    };
  },
  'a room'() {
    const [place, corner] = [between(-0.4, 0.4), between(0.1, 0.4)];
    return (x, y) => {
      const ball = dome((x - place) * 3, (y - 0.3) * 3);
      return ball > 0 ? 1500 - 200 * ball : 3500 / Math.max(1, 1 + 2.5 * (y - corner), x + 0.4);
    };
  },
};

/** Disparity, as an estimator gives it: a sky at 0, a road, and a tree. */
function street() {
  const [horizon, place] = [between(-0.5, 0.1), between(-0.6, 0.6)];
  return (x, y) => {
    const isTree =
      dome((x - place) * 5, (y + 0.3) * 3) > 0 || (Math.abs(x - place) < 0.04 && y > -0.3);
    return Math.max(isTree ? 0.4 : 0, (y - horizon) / (1 - horizon));
  };
}

const turns = [(x, y) => [x, y], (x, y) => [y, -x], (x, y) => [-x, -y], (x, y) => [-y, x]];
const picture = (Numbers, valueAt, turn = turns[0]) =>
  draw(Numbers, side, side, (x, y) => valueAt(...turn((2 * x) / side - 1, (2 * y) / side - 1)));

const inPatch = (x, y) => Math.abs(x - 0.3) < 0.06 && Math.abs(y + 0.2) < 0.06;
const forms = [
  ['millimetres', 'low', Uint16Array, (z) => z],
  ['millimetres with a far patch', 'low', Uint16Array, (z, x, y) => (inPatch(x, y) ? 20000 : z)],
  ['speckled millimetres', 'low', Uint16Array, (z) => (random() < 0.02 ? 65000 * random() : z)],
  ['about 100 points', 'low', Uint16Array, (z) => (random() < 100 / side ** 2 ? z : 0)],
  ['inverted millimetres', 'high', Uint16Array, (z) => 65535 - z],
  ['metres', 'low', Float32Array, (z) => z / 1000],
  ['metres with a far patch', 'low', Float32Array, (z, x, y) => (inPatch(x, y) ? 20 : z / 1000)],
  ['a backward z axis', 'high', Float32Array, (z) => -z / 1000],
  ['disparity in floats', 'high', Float32Array, (z) => 40000 / z],
  ['disparity in 8 bits', 'high', Uint8Array, (z) => 150000 / z],
];

for (const [form, near, Numbers, store] of forms) {
  test(`${form}, whichever way the camera was held`, async () => {
    for (const [name, makeScene] of Object.entries(scenes)) {
      for (const turn of turns) {
        const distanceAt = makeScene();
        const depth = picture(Numbers, (x, y) => store(distanceAt(x, y), x, y), turn);
        assert.equal((await readDepth(depth)).near, near, `${name}, turned as ${turn}`);
      }
    }
  });
}

test('a bare floor is told by its curve, even upside down', async () => {
  const disparityAt = (x, y) => 1.1 + 0.7 * y + 0.05 * x;
  for (const turn of turns) {
    const nearOf = async (valueAt) => (await readDepth(picture(Float32Array, valueAt, turn))).near;
    assert.equal(await nearOf(disparityAt), 'high');
    assert.equal(await nearOf((x, y) => 1 / disparityAt(x, y)), 'low');
  }
});

test("an estimator's street is read right, and so is its negative", async () => {
  for (let round = 0; round < 10; round++) {
    const disparityAt = street();
    for (const [Numbers, top] of [
      [Uint8Array, 255],
      [Uint16Array, 65535],
      [Float32Array, 1],
    ]) {
      const nearOf = async (valueAt) => (await readDepth(picture(Numbers, valueAt))).near;
      assert.equal(await nearOf((x, y) => top * disparityAt(x, y)), 'high');
      assert.equal(await nearOf((x, y) => top * (1 - disparityAt(x, y))), 'low');
    }
  }
});
