import assert from 'node:assert/strict';
import { test } from 'node:test';
import { serialize } from 'node:v8';
import { detect, readImage } from 'rgbd-saliency';
import * as worker from 'rgbd-saliency/worker';
import { ballScene, largestDifference, overlap, seededRandom } from '../support/scenes.mjs';

const { image, depth } = ballScene();
const sample = (name) => readImage(`examples/samples/${name}.jpg`);

/** A 320×240 window on a photo, at every second pixel. */
function view(photo, left, top = 0) {
  const words = new Uint32Array(photo.data.buffer);
  const pick = (_, i) =>
    words[
      Math.min(top + 2 * Math.floor(i / 320), photo.height - 1) * photo.width +
        Math.min(left + 2 * (i % 320), photo.width - 1)
    ];
  const data = new Uint8ClampedArray(Uint32Array.from({ length: 320 * 240 }, pick).buffer);
  return { width: 320, height: 240, data };
}

test('a moving ball is not smeared, and a jumping one leaves no ghost', async () => {
  let previous;
  for (const [seed, x] of [0.25, 0.28, 0.31, 0.34, 0.37, 0.4, 0.75].entries()) {
    const frame = ballScene({ x, radius: 0.18, seed });
    previous = await detect(frame.image, frame.depth, { previous });
    const alone = await detect(frame.image, frame.depth);
    assert.ok(overlap(previous, frame.mask) > overlap(alone, frame.mask) - 0.03, `at ${x}`);
  }
});

test('a map that flickers with the grain holds still', async () => {
  const still = view(await sample('coffee'), 0);
  const flicker = async (isVideo) => {
    const random = seededRandom(1);
    let [last, sum] = [undefined, 0];
    for (let frame = 0; frame < 8; frame++) {
      const data = still.data.map((level, i) => (i % 4 < 3 ? level + 30 * (random() - 0.5) : 255));
      const previous = isVideo ? last : undefined;
      const map = await detect({ ...still, data }, null, { method: 'bsca', previous });
      if (frame > 3) sum += map.data.reduce((all, v, i) => all + Math.abs(v - last.data[i]), 0);
      last = map;
    }
    return sum;
  };
  const [steadied, alone] = [await flicker(true), await flicker(false)];
  assert.ok(steadied < alone / 2, `${steadied} against ${alone}`);
});

test('a cut or a change of size starts afresh, and a pan does not', async () => {
  const [duck, teapot] = [await sample('duck'), await sample('teapot')];
  const previous = await detect(view(duck, 0));
  for (const frame of [view(teapot, 0), duck]) {
    assert.deepEqual(await detect(frame, null, { previous }), await detect(frame));
  }
  const panned = view(duck, 40, 10);
  assert.ok(largestDifference(await detect(panned, null, { previous }), await detect(panned)) > 0);
});

test('the method carries over, also through a cut', async () => {
  const previous = await detect(image, null, { method: 'mb+' });
  assert.equal((await detect(await sample('duck'), null, { previous })).method, 'mb+');
  const method = 'bsca';
  assert.deepEqual(
    await detect(image, null, { previous, method }),
    await detect(image, null, { method }),
  );
});

test('a sequence has one near end and one scale, until the scene outgrows it', async () => {
  const method = 'acsd';
  const moved = (by) => ({ ...depth, data: depth.data.map((z) => z + by) });
  const after = async (previous, by, options) =>
    detect(image, moved(by), { method, previous, ...options });

  const second = await after(await after(undefined, 0), 0);
  const { range } = second.depth;
  assert.ok(Math.abs(range[0] - 1200) < 20 && Math.abs(range[1] - 3000) < 20, String(range));
  assert.deepEqual((await after(second, 200)).depth.range, range);
  assert.ok((await after(second, 1000)).depth.range[1] > 3500);

  const stated = await after(undefined, 0, { near: 'high', range: [500, 9000] });
  const carried = await after(stated, 1000);
  assert.deepEqual([carried.depth.near, carried.depth.range], ['high', [500, 9000]]);
  assert.deepEqual(carried.data, (await after(stated, 1000, { near: 'high' })).data);
  assert.equal((await after(stated, 0, { near: 'low' })).depth.near, 'low');
  assert.equal((await after(await detect(image, null, { method: 'mb+' }), 0)).depth.near, 'low');
});

test('a chosen object is followed', async () => {
  const frameAt = (y) => {
    const [chosen, other] = [ballScene({ x: 0.2, y, radius: 0.15 }), ballScene({ x: 0.65 })];
    chosen.image.data.forEach((value, i) => {
      if (chosen.mask.data[i >> 2]) other.image.data[i] = value;
    });
    return { image: other.image, mask: chosen.mask };
  };
  let previous = await detect(frameAt(0.3).image, null, { points: [{ x: 32, y: 36 }] });
  for (const y of [0.4, 0.5, 0.6]) {
    const frame = frameAt(y);
    previous = await detect(frame.image, null, { previous });
    assert.ok(overlap(previous, frame.mask) > 0.8, `at ${y}`);
  }
});

test('the state is small plain data, and all that is read of the last result', async () => {
  const first = await detect(image, depth);
  assert.ok(serialize(first.state).length < 100_000);
  const next = ballScene({ x: 0.52, seed: 2 });
  const expected = await detect(next.image, next.depth, { previous: first });
  const previous = {
    state: structuredClone(first.state),
    get data() {
      throw new Error('The map was copied.');
    },
  };
  for (const run of [detect, worker.detect]) {
    assert.deepEqual(await run(next.image, next.depth, { previous }), expected);
  }
  assert.deepEqual(previous.state, first.state);
});

test('a previous that is no result is refused', async () => {
  const { state, ...map } = await detect(image, depth);
  const glimpse = { width: 2, height: 2, data: new Uint8ClampedArray(16) };
  const damaged = [{ glimpse }, { age: NaN }, { reading: { range: [1, 1] } }, { photo: null }];
  for (const previous of [
    map,
    state,
    [],
    'last',
    { state: JSON.parse(JSON.stringify(state)) },
    ...damaged.map((change) => ({ state: { ...state, ...change } })),
  ]) {
    await assert.rejects(detect(image, depth, { previous }), {
      code: 'invalid-argument',
      message: /previous/,
    });
  }
});
