import assert from 'node:assert/strict';
import { test } from 'node:test';
import { detect, methods, objects } from 'rgbd-saliency';
import { ballScene, largestDifference, overlap } from '../support/scenes.mjs';

const depthMethods = ['lbe', 'acsd', 'gp', 'lmh'];
const colorMethods = ['mb+', 'bsca', 's-cnn', 'legs'];
const { image, depth, mask } = ballScene({ x: 0.42 });
const near = 'low';

const table = await methods();

for (const method of [...depthMethods, ...colorMethods]) {
  test(`${method} finds a ball`, async () => {
    const map = await detect(image, depth, { method, near });
    assert.ok(overlap(map, mask) > 0.6, `overlap ${overlap(map, mask)}`);
  });

  test(`${method} has the steps that methods() lists, and each does something`, async () => {
    const { steps } = table.find(({ name }) => name === method);
    await assert.rejects(detect(image, depth, { method, steps: { grabcut: false } }), {
      code: 'invalid-argument',
      message: `The method ${method} has no step "grabcut". Its steps are ${steps.join(', ')}.`,
    });
    const samples = new URL('../../examples/samples/', import.meta.url);
    const files = [new URL('duck.jpg', samples), new URL('duck-depth.png', samples)];
    const whole = await detect(...files, { method, maxSize: 80 });
    for (const step of steps) {
      const without = await detect(...files, { method, maxSize: 80, steps: { [step]: false } });
      assert.ok(largestDifference(whole, without) > 0.005, step);
    }
  });

  test(`${method} gives a valid map of tiny and thin pictures`, async () => {
    for (const [width, height] of [
      [1, 1],
      [2, 2],
      [1, 300],
      [900, 3],
    ]) {
      const scene = ballScene({ width, height, radius: 20 * Math.min(1, (width * height) / 200) });
      const { data } = await detect(scene.image, scene.depth, { method, near });
      assert.equal(data.length, width * height);
      assert.ok(data.every((value) => value >= 0 && value <= 1.000001));
    }
  });
}

test('a method that needs depth says so', async () => {
  for (const method of depthMethods) {
    await assert.rejects(detect(image, null, { method }), { code: 'depth-required' });
  }
});

test('the colour methods ignore depth', async () => {
  for (const method of colorMethods) {
    const [alone, withDepth] = await Promise.all(
      [null, depth].map((given) => detect(image, given, { method })),
    );
    assert.equal(largestDifference(alone, withDepth), 0);
  }
});

test('on flat depth, lbe and acsd find nothing', async () => {
  const wall = { ...depth, data: depth.data.map(() => 2000) };
  for (const method of ['lbe', 'acsd']) {
    assert.deepEqual(await objects(await detect(image, wall, { method })), []);
  }
});

test('steps must be true or false', async () => {
  for (const steps of [['grabCut'], 'grabCut', null, { grabCut: 0 }]) {
    await assert.rejects(detect(image, depth, { method: 'lbe', steps }), {
      code: 'invalid-argument',
    });
  }
});
