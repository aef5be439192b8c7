import assert from 'node:assert/strict';
import { test } from 'node:test';
import { detect, fundamentalMaps, fuse } from 'rgbd-saliency';
import { ballScene, largestDifference, overlap, seededRandom } from '../support/scenes.mjs';

const fusions = ['linear', 'mca', 'crf', 'cnn'];
const { image, depth, mask } = ballScene({ x: 0.42 });
const row = (...values) => ({ width: values.length, height: 1, data: Float32Array.from(values) });

const fundamental = await fundamentalMaps(image, depth, { near: 'low' });
const sophisticated = {};
for (const method of ['lbe', 'acsd', 'gp', 'lmh', 'mb+', 'bsca']) {
  sophisticated[method] = await detect(image, depth, { method, near: 'low' });
}

/** Qin et al.'s update, in log-odds, for maps that span 0..1 and whose threshold is one half. */
function plainMca(maps) {
  const margin = 0.001 / 255;
  const sums = [...maps[0].data].map((_, i) => {
    let logits = maps.map(({ data }) => Math.log((data[i] + margin) / (1 - data[i] + margin)));
    for (let update = 0; update < 5; update++) {
      const votes = logits.reduce((total, logit) => total + Math.sign(logit), 0);
      logits = logits.map((logit) => logit + 0.15 * (votes - Math.sign(logit)));
    }
    return logits.reduce((total, logit) => total + 1 / (1 + Math.exp(-logit)), 0);
  });
  const [low, high] = [Math.min(...sums), Math.max(...sums)];
  return row(...sums.map((sum) => (sum - low) / (high - low)));
}

test('linear is the mean, and the default', async () => {
  const { data } = await fuse({ a: row(0, 0.5, 1), b: row(0.5, 0.5, 0.25) });
  assert.deepEqual([...data], [0.25, 0.5, 0.625]);
});

test('mca matches the plain formula', async () => {
  const random = seededRandom(3);
  const symmetricMap = () => {
    const lows = [0, 0.35, ...Array.from({ length: 21 }, () => 0.35 * random())];
    const values = [...lows, ...lows.map((value) => 1 - value)];
    return row(...values.sort(() => random() - 0.5));
  };
  const maps = Array.from({ length: 5 }, symmetricMap);
  const fused = await fuse({ ...maps }, { method: 'mca' });
  assert.ok(largestDifference(fused, plainMca(maps)) < 1e-4);
});

test('mca takes one map, level maps and very many maps', async () => {
  const fused = async (maps) => [...(await fuse({ ...maps }, { method: 'mca' })).data];
  assert.deepEqual(await fused([row(0.2, 0.6)]), [0, 1]);
  assert.deepEqual(await fused([row(0.3, 0.3), row(1, 1)]), [0, 0]);
  assert.deepEqual(await fused(Array(500).fill(row(0, 1))), [0, 1]);
});

test('in each fundamental map, high is salient', () => {
  assert.equal(Object.keys(fundamental).length, 7);
  for (const [name, { data }] of Object.entries(fundamental)) {
    const meanWhere = (label) => {
      const values = data.filter((_, i) => mask.data[i] === label);
      return values.reduce((a, b) => a + b) / values.length;
    };
    assert.ok(meanWhere(1) > meanWhere(0) + 0.2, name);
  }
});

for (const [set, maps] of Object.entries({ fundamental, sophisticated })) {
  for (const method of fusions) {
    test(`${method} of the ${set} maps finds the ball, in whatever order they come`, async () => {
      const fused = await fuse(maps, { method });
      assert.ok(overlap(fused, mask) > 0.7, `overlap ${overlap(fused, mask)}`);
      const reversed = Object.fromEntries(Object.entries(maps).reverse());
      assert.ok(largestDifference(fused, await fuse(reversed, { method })) < 1e-5);
    });
  }
}

test('every fusion finds nothing in empty maps, of any shape', async () => {
  for (const width of [1, 500]) {
    const empty = row(...Array(width).fill(0));
    for (const names of [fundamental, sophisticated].map(Object.keys)) {
      const maps = Object.fromEntries(names.map((name) => [name, empty]));
      for (const method of fusions) {
        const { data } = await fuse(maps, { method });
        assert.ok(
          data.length === width && data.every((value) => value >= 0 && value < 0.5),
          method,
        );
      }
    }
  }
});

test('the trained fusions name the maps that are missing or too many', async () => {
  const { gp, ...rest } = sophisticated;
  for (const method of ['crf', 'cnn']) {
    await assert.rejects(fuse({ ...rest, mine: gp }, { method }), {
      code: 'invalid-argument',
      message: /Add "gp"\. Leave out "mine"\./,
    });
  }
});

test('weights are taken only for what they were trained for', async () => {
  const weights = new URL('../../weights/crf-fundamental.safetensors', import.meta.url);
  assert.deepEqual(
    await fuse(fundamental, { method: 'crf', weights }),
    await fuse(fundamental, { method: 'crf' }),
  );
  for (const method of fusions) {
    await assert.rejects(fuse(sophisticated, { method, weights }), { code: 'invalid-weights' });
  }
});

test('bad input is refused', async () => {
  for (const maps of [
    undefined,
    {},
    [row(1)],
    row(1),
    { a: [1] },
    { a: row(NaN) },
    { a: row(9) },
  ]) {
    await assert.rejects(fuse(maps), { code: 'invalid-argument' });
  }
  await assert.rejects(fuse({ a: row(1) }, { method: 'cnn-f' }), /linear, mca, crf, cnn/);
  await assert.rejects(fuse({ a: row(1), b: row(1, 0) }), { code: 'size-mismatch' });
  await assert.rejects(fundamentalMaps(image, null), { code: 'depth-required' });
});
