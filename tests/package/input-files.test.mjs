// Every fixture shows one known scene, so each must be read as that scene.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { detect, readDepth, readImage } from 'rgbd-saliency';
import {
  assertClose,
  colorAt,
  disparityAt,
  draw,
  drawScene,
  fixture,
  fixtureNames,
  isHole,
  millimetresAt,
  toPpm,
} from '../support/inputs.mjs';
import { seededRandom } from '../support/scenes.mjs';

const photo = drawScene(Uint8Array, colorAt);
const withHoles = (valueAt) => (x, y) => (isHole(x, y) ? NaN : valueAt(x, y));
const positionAt = (x, y) => disparityAt(x, y) / 255;

for (const name of fixtureNames(/^(photo|portrait)/)) {
  test(`${name} is the upright photo in sRGB`, async () => {
    const isLossy = /jpg|heic|avif|gif|palette|profile|p3/.test(name);
    assertClose(await readImage(fixture(name)), photo, isLossy ? 2 : 0);
  });
}

for (const name of fixtureNames(/^depth/)) {
  test(`${name} gives its millimetres and its holes`, async () => {
    const depth = await readDepth(fixture(name));
    assertClose(
      depth,
      drawScene(Float32Array, withHoles(millimetresAt)),
      /half/.test(name) ? 0.5 : 0,
    );
    assert.deepEqual([depth.near, depth.nearGuessed], ['low', true]);
    assert.ok(depth.bitDepth >= 16);
  });
}

for (const name of fixtureNames(/^gray/)) {
  test(`${name} gives its levels, with 0 as a value`, async () => {
    const depth = await readDepth(fixture(name));
    assertClose(depth, drawScene(Float32Array, disparityAt), /jpg/.test(name) ? 1.5 : 0);
    assert.deepEqual([depth.near, depth.bitDepth], ['high', 8]);
  });
}

for (const map of ['jet', 'turbo', 'magma', 'inferno', 'plasma', 'viridis', 'Spectral']) {
  test(`${map} is inverted, with black as holes, and also after JPEG`, async () => {
    const exact = await readDepth(fixture(`${map}.png`));
    assertClose(exact, drawScene(Float32Array, withHoles(positionAt)), 0.004);
    const lossy = await readDepth(fixture(`${map}.jpg`));
    assertClose(lossy, drawScene(Float32Array, positionAt, 4), 0.015);
    assert.deepEqual(
      [exact.format, lossy.format, exact.near, lossy.near],
      [`png (${map})`, `jpeg (${map})`, 'high', 'high'],
    );
  });
}

for (const [name, near] of Object.entries({
  'portrait-apple.jpg': 'high',
  'portrait-gdepth.jpg': 'low',
  'portrait-dynamic.jpg': 'low',
  'portrait.heic': 'high',
})) {
  test(`${name} gives its depth, turned with the photo`, async () => {
    const file = fixture(name);
    const { data, ...facts } = await readDepth(file);
    const levelAt = (x, y) => (near === 'high' ? disparityAt(x, y) : 255 - disparityAt(x, y));
    assertClose({ ...facts, data }, drawScene(Float32Array, levelAt), 1.5);
    // This HEIC does not say which end is near.
    assert.deepEqual([facts.near, facts.nearGuessed], [near, name.endsWith('heic')]);
    assert.deepEqual((await detect(file)).depth, facts);
    assert.equal((await detect(file, null)).depth, null);
  });
}

test('premultiplied TIFF gives straight colours', async () => {
  const expected = drawScene(Uint8Array, (x, y) => colorAt(x, y).with(3, 128));
  for (const bits of [8, 16]) {
    assertClose(await readImage(fixture(`premultiplied-${bits}.tif`)), expected, 1);
  }
});

test('grey photos follow WhiteIsZero and their profiles, and depth follows neither', async () => {
  const levels = drawScene(Uint8Array, (x, y) => [...Array(3).fill(disparityAt(x, y)), 255]);
  assertClose(await readImage(fixture('white-is-zero.tif')), levels, 0);
  assertClose(await readImage(fixture('linear-gray.png')), levels, 0.7);
  assert.equal((await readDepth(fixture('white-is-zero.tif'))).data[0], 65535 - 257 * 4);
  assert.equal((await readDepth(fixture('linear-gray.png'), { holes: [] })).data[0], 0);
});

test("an EXR's data window lies in its display window, with holes around it", async () => {
  const valueAt = (x, y) => (x >= 8 && y >= 6 && y < 20 ? millimetresAt(x, y) : NaN);
  assertClose(await readDepth(fixture('window.exr')), drawScene(Float32Array, valueAt), 0);
});

test('CMYK goes through its profile, as LittleCMS takes it', async () => {
  assertClose(await readImage(fixture('inks.jpg')), await readImage(fixture('inks.png')), 0.5);
});

test('a gain map is not depth', async () => {
  assert.equal((await detect(fixture('photo-gain-map.jpg'))).depth, null);
  await assert.rejects(readDepth(fixture('photo-gain-map.jpg')), { code: 'not-depth' });
});

for (const [name, valueAt, tolerance] of [
  ['side-by-side.png', disparityAt, 0],
  ['top-and-bottom.jpg', positionAt, 0.015],
  ['captioned.jpg', positionAt, 0.025],
]) {
  test(`${name} is taken apart`, async () => {
    const file = fixture(name);
    assertClose(await readImage(file), drawScene(Uint8Array, colorAt, 4), tolerance && 3);
    assertClose(await readDepth(file), drawScene(Float32Array, valueAt, 4), tolerance);
    const { width, height, depth } = await detect(file);
    assert.deepEqual([width, height, depth.near], [128, 96, 'high']);
  });
}

const random = seededRandom(1);
for (const [kind, levelAt] of Object.entries({
  'a plain white': () => 255,
  'a shaded': (x, y) => 100 + x + 4 * y,
  'a textured': () => 255 * random(),
  'a black-and-white': (x, y) =>
    colorAt(x, y).reduce((sum, c, i) => sum + c * [0.3, 0.59, 0.11, 0][i], 0),
  "another scene's": (x, y) => (Math.abs(x - 25) + Math.abs(y - 17) < 6 ? 200 : 40),
})) {
  test(`a photo with ${kind} half stays whole`, async () => {
    const gray = (level) => [level, level, level, 255];
    const picture = draw(Uint8Array, 256, 96, (x, y) =>
      x < 128 ? colorAt(x / 4, y / 4) : gray(levelAt(x / 4 - 32, y / 4)),
    );
    assertClose(await readImage(toPpm(picture)), picture, 0);
  });
}

test('a file, and the Depth read from it, give the same map', async () => {
  for (const name of ['depth.pfm', 'gray.png', 'magma.png', 'portrait-gdepth.jpg']) {
    assert.deepEqual(
      await detect(photo, await readDepth(fixture(name))),
      await detect(photo, fixture(name)),
    );
  }
});

test('depth that lies as its photo was stored is turned with it', async () => {
  const sideways = draw(Uint16Array, 24, 32, (x, y) => millimetresAt(31 - y, x));
  const depth = await readDepth(sideways, { image: fixture('photo-turned-6.jpg') });
  assertClose(depth, drawScene(Float32Array, millimetresAt), 0);
});
