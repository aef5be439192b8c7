// The files are read back by the package's decoders, which share no code with the JPEG encoder.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, open, readDepth, readImage, toJpeg, toPng, toWebp } from 'rgbd-saliency';
import * as worker from 'rgbd-saliency/worker';
import { assertClose, draw, fixture } from '../support/inputs.mjs';
import { ballScene, seededRandom } from '../support/scenes.mjs';

const { image, mask } = ballScene({ width: 161, height: 119 });
const encoders = [toJpeg, toWebp];
const alphaOf = ({ data }) => data.filter((_, i) => i % 4 === 3);

test('each encoder loads on its first use, and nothing else does', async () => {
  const loaded = new Set();
  await init({ methods: [], onProgress: ({ file }) => loaded.add(file) });
  loaded.clear();
  await toJpeg(image);
  assert.deepEqual([...loaded], ['jpeg_encoder.wasm']);
  await toWebp(image);
  assert.deepEqual([...loaded], ['jpeg_encoder.wasm', 'webp_encoder.wasm']);
});

test('a higher quality gives a larger and truer file', async () => {
  const signatures = [/^\xff\xd8\xff/, /^RIFF.{4}WEBP/s];
  for (const [index, encode] of encoders.entries()) {
    const [rough, usual, fine] = await Promise.all(
      [5, undefined, 100].map((quality) => encode(image, { quality })),
    );
    assert.match(Buffer.from(usual).toString('latin1'), signatures[index]);
    assert.ok(rough.length < usual.length && usual.length < fine.length);
    assertClose(await readImage(usual), image, 3);
    assertClose(await readImage(fine), image, 1.2);
  }
});

test('JPEG goes on white, and white stays pure', async () => {
  for (const [encode, pixel, expected] of [
    [toJpeg, [0, 0, 0, 0], [255, 255, 255, 255]],
    [toJpeg, [55, 55, 55, 51], [215, 215, 215, 255]],
    [toWebp, [255, 255, 255, 255], [255, 255, 255, 255]],
  ]) {
    const { data } = await readImage(await encode(draw(Uint8Array, 16, 16, () => pixel)));
    assert.deepEqual([...data], [...draw(Uint8Array, 16, 16, () => expected).data]);
  }
});

test('WebP keeps every alpha, at any size', async () => {
  const random = seededRandom(1);
  for (let round = 0; round < 12; round++) {
    const [width, height] = [1, 1].map(() => 1 + Math.floor(3 * round * random()));
    const pixels = draw(Uint8ClampedArray, width, height, () => [200, 90, 40, 255 * random()]);
    assert.deepEqual(alphaOf(await readImage(await toWebp(pixels))), alphaOf(pixels));
    const jpeg = await readImage(await toJpeg(pixels));
    assert.deepEqual([jpeg.width, jpeg.height], [width, height]);
  }
});

test('they take whatever toPng does', async () => {
  const picture = await open(image);
  for (const input of [mask, await readDepth(fixture('depth.png')), picture]) {
    const expected = await readImage(await toPng(input));
    for (const encode of encoders) {
      assertClose(await readImage(await encode(input, { quality: 100 })), expected, 1.2);
    }
  }
  picture.close();
});

test('the pixels count as they were at the call, also through the worker', async () => {
  for (const encode of encoders) {
    const copy = structuredClone(image);
    const encoding = encode(copy, { quality: 60 });
    copy.data.fill(0);
    assert.deepEqual(await encoding, await worker[encode.name](image, { quality: 60 }));
  }
});

test('a bad quality, picture or size is a clear error', async () => {
  for (const encode of encoders) {
    for (const quality of [0, 0.8, 101, NaN, '80', null]) {
      await assert.rejects(encode(image, { quality }), /quality .* 1 to 100/);
    }
    await assert.rejects(encode(image, 80), /{ quality: 80 }/);
    await assert.rejects(encode({ ...image, width: 3 }), { code: 'invalid-argument' });
    await assert.rejects(encode('photo.jpg'), { code: 'invalid-argument' });
  }
  for (const [encode, longest] of [
    [toJpeg, 65500],
    [toWebp, 16383],
  ]) {
    const strip = (width) => ({ width, height: 1, data: new Uint8Array(4 * width) });
    assert.ok((await encode(strip(longest))).length > 0);
    await assert.rejects(encode(strip(longest + 1)), { code: 'too-large', message: /at most/ });
  }
});
