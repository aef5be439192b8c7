// Pictures, options, and what a call may assume of its arguments, on both entries.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as direct from 'rgbd-saliency';
import * as worker from 'rgbd-saliency/worker';
import { assertClose, fixture } from '../support/inputs.mjs';
import { ballScene, largestDifference } from '../support/scenes.mjs';

const { image, depth, mask } = ballScene();
const square = { width: 40, height: 40 };

for (const [entry, api] of Object.entries({ direct, worker })) {
  const { cutout, detect, open, readDepth, readImage } = api;

  // This comes first, so that some of its calls have to wait for the wasm.
  test(`${entry}: arrays may be changed straight after the call`, async () => {
    const file = fixture('photo.png');
    const calls = {
      objects: (given) => api.objects(given.mask),
      crop: (given) => api.crop(given.mask, square),
      toPng: (given) => api.toPng(given.image),
      detect: (given) => detect(given.image, given.depth, { holes: given.holes }),
      readImage: (given) => readImage(given.file),
      readDepth: (given) => readDepth(given.depth),
      cutout: (given) => cutout(new Blob([file]), given.mask),
      thumbnail: (given) => api.thumbnail(given.image, given.mask, square),
      refine: (given) => api.refine(given.mask, given.image, given.depth),
      fuse: (given) => api.fuse({ a: given.mask, b: mask }),
    };
    for (let round = 0; round < 2; round++) {
      const given = structuredClone({ image, depth, mask, file: new Uint8Array(file), holes: [1] });
      const results = Object.values(calls).map((call) => call(given));
      for (const { data } of [given.image, given.depth, given.mask]) data.fill(0);
      given.file.fill(0);
      given.holes[0] = depth.data[0];
      await Promise.all(results);
      for (const [index, [name, call]] of Object.entries(calls).entries()) {
        const expected = await call({ image, depth, mask, file, holes: [1] });
        assert.deepEqual(await results[index], expected, name);
      }
    }
  });

  test(`${entry}: a Picture stands wherever its photo and depth do, again and again`, async () => {
    const picture = await open(image, depth);
    const map = await detect(image, depth);
    assert.deepEqual({ ...picture }, { width: 160, height: 120, depth: map.depth });
    const other = ballScene({ x: 0.3 }).depth;
    const pairs = [
      [(photo) => cutout(photo, map)],
      [(photo) => api.phosphenes(photo, map)],
      [(photo) => api.thumbnail(photo, map, square)],
      [(photo) => readImage(photo)],
      [(photo) => api.toPng(photo)],
      [(photo) => detect(photo, null)],
      [(photo) => detect(photo, other)],
      [(photo, given) => detect(photo, given), depth],
      [(photo, given) => detect(photo, given, { method: 'lbe', propagate: true }), depth],
      [(photo, given) => detect(photo, given, { near: 'high', range: [0, 5000] }), depth],
      [(photo, given) => api.refine(map, photo, given), depth],
      [(photo, given) => readDepth(given ?? photo), depth],
    ];
    for (const [call, given] of [...pairs, ...pairs]) {
      assert.deepEqual(await call(picture), await call(image, given), String(call));
    }
    const colorOnly = await open(picture, null);
    picture.close();
    assert.deepEqual(await detect(colorOnly), await detect(image, null));
    await assert.rejects(readDepth(colorOnly), { code: 'not-depth' });
  });

  test(`${entry}: closing lets earlier calls finish, and refuses later ones`, async () => {
    const picture = await open(fixture('portrait-apple.jpg'));
    assert.equal(picture.depth.format, 'jpeg (embedded)');
    const earlier = detect(picture, new Blob([fixture('depth.png')]));
    picture[Symbol.dispose]();
    picture.close();
    await assert.rejects(detect(picture), { code: 'invalid-argument', message: /closed/ });
    assert.equal((await earlier).depth.format, 'png');
  });

  test(`${entry}: with null as depth nothing is split, and outputs follow their map`, async () => {
    const file = fixture('side-by-side.png');
    for (const [given, width] of [
      [null, 256],
      [undefined, 128],
      [await readDepth(file), 128],
    ]) {
      const map = await detect(file, given, { maxSize: 64 });
      assert.equal(map.width / map.height, width / 96);
      assert.equal((await cutout(file, map)).width, width);
      assert.equal((await api.refine(map, file, null)).width, 64);
    }
  });

  test(`${entry}: unknown and misplaced options are refused, with the nearest`, async () => {
    for (const [call, message] of [
      [() => detect(image, depth, { maxsize: 64 }), /no option "maxsize". Did you mean "maxSize"/],
      [() => detect(image, depth, { metod: 'lbe' }), /mean "method"/],
      [() => detect(image, depth, 'lbe'), /\{ method: "lbe" \}/],
      [() => api.objects(mask, 0.9), /\{ threshold: 0.9 \}/],
      [() => api.objects(mask, { treshold: 0.9 }), /mean "threshold"/],
      [() => api.crop(mask, { ...square, heigth: 3 }), /mean "height"/],
      [() => api.thumbnail(image, mask, 64), /must be an object/],
      [() => api.phosphenes(image, mask, { cols: 8 }), /mean "(columns|rows)"/],
      [() => api.refine(mask, image, depth, { hole: [0] }), /mean "holes"/],
      [() => api.fuse({ a: mask, b: mask }, 'mca'), /\{ method: "mca" \}/],
      [() => api.fundamentalMaps(image, depth, { size: 9 }), /mean "maxSize"/],
      [() => api.evaluate([{ saliency: mask, mask }], { sigal: 1 }), /mean "signal"/],
      [() => api.init({ baseURL: '/' }), /mean "baseUrl"/],
      [() => api.init({ files: { 'pixel-fusion': '/' } }), /mean "pixel-fusion.safetensors"/],
      [() => api.init({ baseUrl: 5 }), /string or a URL/],
      [() => api.init({ onProgress: true }), /must be a function/],
      [() => readDepth(depth, [0, 1]), /not Array/],
      [() => open(image, depth, { method: 'lbe' }), /open has no option "method"/],
    ]) {
      await assert.rejects(call, { code: 'invalid-argument', message });
    }
    assert.deepEqual(await api.crop(mask, image), { x: 0, y: 0, width: 160, height: 120 });
  });
}

test("one entry's Picture is refused by the other", async () => {
  const refusal = { code: 'invalid-argument', message: /opened elsewhere/ };
  await assert.rejects(worker.detect(await direct.open(image)), refusal);
  await assert.rejects(direct.detect(await worker.open(image)), refusal);
});

test('readDepth keeps its range for detect', async () => {
  const options = { range: [0.1, 1300] };
  const read = await direct.readDepth(depth, options);
  assert.deepEqual(read.range, options.range);
  const map = await direct.detect(image, read, { method: 'acsd' });
  assert.deepEqual(map, await direct.detect(image, depth, { method: 'acsd', ...options }));
  assert.ok(largestDifference(map, await direct.detect(image, depth, { method: 'acsd' })) > 0.1);
});

test('toPng draws a Depth with near bright and holes black, and it is no saliency map', async () => {
  const values = { width: 4, height: 1, data: Float32Array.of(1000, 1500, 2000, NaN) };
  const read = await direct.readDepth(values, { near: 'low' });
  const drawn = await direct.readDepth(await direct.toPng(read), { holes: [] });
  assertClose(drawn, { ...values, data: [255, 128, 1, 0] }, 0);
  await assert.rejects(direct.objects(read), { code: 'invalid-argument', message: /is a Depth/ });
});

test('three-channel pixels are read, also in the form that sharp gives', async () => {
  const { width, height } = image;
  const data = Buffer.from(image.data.filter((_, i) => i % 4 < 3));
  assert.deepEqual(await direct.readImage({ width, height, data }), image);
  assert.deepEqual(await direct.readImage({ data, info: { width, height, channels: 3 } }), image);
});
