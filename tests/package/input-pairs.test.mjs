// What is judged from a photo and its depth together: halves, turns and roles.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { detect, guessRoles, open, readDepth, readImage, toPng } from 'rgbd-saliency';
import { assertClose, draw, fixture, sample as samplePath, toPpm } from '../support/inputs.mjs';
import { ballScene, seededRandom } from '../support/scenes.mjs';

const sample = (name) => readFileSync(samplePath(name));
const [width, height] = [320, 240];

/** A picture's pixel nearest to a place in 320×240. */
function readerOf(picture) {
  const channels = picture.data.length / (picture.width * picture.height);
  return (x, y) => {
    const row = Math.floor((y * picture.height) / height);
    const at = channels * (row * picture.width + Math.floor((x * picture.width) / width));
    return [...picture.data.subarray(at, at + channels)];
  };
}

const colorAt = readerOf(await readImage(sample('duck.jpg')));
const otherAt = readerOf(await readImage(sample('coffee.jpg')));
const maskAt = readerOf(await readImage(sample('duck-mask.png')));
const distanceAt = readerOf(await readDepth(sample('duck-depth.png')));
const drawnAt = readerOf(await readImage(await toPng(await readDepth(sample('duck-depth.png')))));
const lumaOf = ([r, g, b]) => 0.3 * r + 0.59 * g + 0.11 * b;
const lumaAt = (x, y) => lumaOf(colorAt(x, y));
const gray = (level) => [level, level, level, 255];
const picture = (pixelAt) => draw(Uint8ClampedArray, width, height, pixelAt);
const besidePhoto = (pixelAt) =>
  toPpm(
    draw(Uint8ClampedArray, 2 * width, height, (x, y) =>
      x < width ? colorAt(x, y) : pixelAt(x - width, y),
    ),
  );

function blurredAt(x, y) {
  let total = 0;
  for (let i = 0; i < 25; i++) {
    const clamp = (value, most) => Math.max(0, Math.min(value, most - 1));
    total += lumaAt(
      clamp(x + 2 * (i % 5) - 4, width),
      clamp(y + 2 * Math.floor(i / 5) - 4, height),
    );
  }
  return total / 25;
}

test('a photo beside its depth is taken apart', async () => {
  const opened = await open(besidePhoto(drawnAt));
  assert.deepEqual([opened.width, opened.depth.format], [width, 'ppm (side by side)']);
});

test("so is a plain object, whose outline is its photo's only edge", async () => {
  const { image, depth } = ballScene({ width, height });
  const [ballAt, levelAt] = [image, depth].map(readerOf);
  const both = draw(Uint8Array, 2 * width, height, (x, y) =>
    x < width ? ballAt(x, y) : gray(255 - levelAt(x - width, y)[0] / 14),
  );
  assert.equal((await open(toPpm(both))).width, width);
});

for (const [kind, levelAt] of Object.entries({
  'a faded, soft copy': (x, y) => 50 + 0.6 * blurredAt(x, y),
  'a soft negative': (x, y) => 255 - blurredAt(x, y),
  'a stencil': (x, y) => (blurredAt(x, y) > 140 ? 255 : 0),
  'a poster': (x, y) => 60 * Math.floor(blurredAt(x, y) / 50),
  'its mask': (x, y) => maskAt(x, y)[0],
  'another grey photo': (x, y) => lumaOf(otherAt(x, y)),
})) {
  test(`a photo beside ${kind} stays whole`, async () => {
    const opened = await open(besidePhoto((x, y) => gray(levelAt(x, y))));
    assert.deepEqual([opened.width, opened.depth], [2 * width, null]);
  });
}

test("Record3D's hues are taken from beside their photo, with red as holes", async () => {
  const hueAt = (x, y) => (x > 300 ? 0 : 0.8 - (0.7 * drawnAt(x, y)[0]) / 255);
  const channel = (hue, start) => 255 * (Math.abs(((6 * hue + start) % 6) - 3) - 1);
  const file = besidePhoto((x, y) => [...[0, 4, 2].map((at) => channel(hueAt(x, y), at)), 255]);
  const depth = await readDepth(file);
  assertClose(
    depth,
    draw(Float32Array, width, height, (x, y) => hueAt(x, y) || NaN),
    0.001,
  );
  assert.deepEqual([depth.format, depth.near], ['ppm (side by side, hue)', 'low']);
});

test('depth packed into RGB, in either order, or in red alone gives its values', async () => {
  const packedAt = (x, y) => Math.round(distanceAt(x, y)[0] * 1677.7);
  const bytesAt = (x, y) => [16, 8, 0].map((shift) => (packedAt(x, y) >> shift) & 255);
  for (const order of [(bytes) => bytes, (bytes) => bytes.reverse()]) {
    const depth = await readDepth(toPpm(picture((x, y) => [...order(bytesAt(x, y)), 255])));
    assertClose(depth, draw(Float32Array, width, height, packedAt), 0);
    assert.deepEqual([depth.format, depth.bitDepth, depth.near], ['ppm (packed)', 24, 'low']);
  }
  const red = await readDepth(toPpm(picture((x, y) => [drawnAt(x, y)[0], 0, 0, 255])));
  assertClose(
    red,
    draw(Float32Array, width, height, (x, y) => drawnAt(x, y)[0]),
    0,
  );
  assert.deepEqual([red.format, red.near], ['ppm (red channel)', 'high']);

  const random = seededRandom(5);
  const noise = picture(() => [256 * random(), 256 * random(), 256 * random(), 255]);
  await assert.rejects(readDepth(toPpm(noise)), { code: 'not-depth' });
});

const upright = draw(Float32Array, width, height, distanceAt);

for (const [orientation, mirrorsX, mirrorsY] of [
  [2, true, false],
  [3, true, true],
  [4, false, true],
]) {
  test(`beside a photo with EXIF ${orientation}, depth may lie as stored or upright`, async () => {
    const stored = (valueAt) => (x, y) =>
      valueAt(mirrorsX ? width - 1 - x : x, mirrorsY ? height - 1 - y : y);
    const png = await toPng(picture(stored(colorAt)));
    const exif = `0000001a65584966 4d4d002a00000008 0001 011200030000000100 0${orientation} 0000 00000000 00000000`;
    const chunk = Buffer.from(exif.replaceAll(' ', ''), 'hex');
    const image = Buffer.concat([png.subarray(0, 33), chunk, png.subarray(33)]);
    for (const depth of [draw(Float32Array, width, height, stored(distanceAt)), upright]) {
      assertClose(await readDepth(depth, { image }), upright, 0);
    }
  });
}

test('a PFM may have either row first', async () => {
  for (const rowOf of [(y) => y, (y) => height - 1 - y]) {
    const { data } = draw(Float32Array, width, height, (x, y) => distanceAt(x, rowOf(y)));
    const file = Buffer.concat([
      Buffer.from(`Pf\n${width} ${height}\n-1\n`),
      Buffer.from(data.buffer),
    ]);
    assertClose(await readDepth(file, { image: sample('duck.jpg') }), upright, 0);
  }
});

test('GDepth is stretched over its photo, and left out if that was cropped or it is broken', async () => {
  const photo = sample('duck.jpg');
  const squeezed = draw(Uint8Array, 160, 80, (x, y) => drawnAt(2 * x, 3 * y));
  const cropped = draw(Uint8Array, 160, 80, (x, y) => drawnAt(40 + x, 20 + y));
  const withDepth = (bytes, stated = '') => {
    const xmp = Buffer.from(
      `http://ns.adobe.com/xap/1.0/\0<x xmlns:G="http://ns.google.com/photos/1.0/depthmap/" ` +
        `${stated} G:Data="${Buffer.from(bytes).toString('base64')}"/>`,
    );
    const header = Buffer.of(0xff, 0xe1, (xmp.length + 2) >> 8, xmp.length + 2);
    return Buffer.concat([photo.subarray(0, 2), header, xmp, photo.subarray(2)]);
  };
  const sides = (across, down) => `G:ImageWidth="${across}" G:ImageHeight="${down}"`;
  for (const [file, expected] of [
    [withDepth(await toPng(squeezed), sides(640, 480)), [160, 120]],
    [withDepth(await toPng(squeezed)), [160, 120]],
    [withDepth(await toPng(squeezed), sides(960, 480)), null],
    [withDepth(await toPng(cropped)), null],
    [withDepth((await toPng(squeezed)).subarray(0, 99)), null],
    [withDepth(fixture('photo.png')), null],
    [withDepth(Buffer.from('nothing')), null],
  ]) {
    const { depth } = await detect(file, undefined, { maxSize: 8 });
    assert.deepEqual(depth && [depth.width, depth.height], expected);
  }
});

const grayPhoto = toPpm(picture((x, y) => gray(lumaOf(otherAt(x, y)))));

test('guessRoles tells photos, depth and masks apart, alone or together', async () => {
  const darkOnWhite = picture((x, y) =>
    gray(maskAt(width - 1 - x, y)[0] ? lumaOf(otherAt(x, height - 1 - y)) / 3 : 255),
  );
  const instances = picture((x, y) =>
    maskAt(x, y)[0] ? [x < 200 ? 128 : 0, 128, 0, 255] : gray(0),
  );
  const cases = [
    ...['duck.jpg', 'astronaut.jpg'].map((name) => [sample(name), 'photo']),
    ...['duck', 'aloe', 'motorcycle'].map((name) => [sample(`${name}-depth.png`), 'depth']),
    ...['depth.npy', 'depth.exr', 'turbo.jpg'].map((name) => [fixture(name), 'depth']),
    ...['side-by-side.png', 'portrait.heic'].map((name) => [fixture(name), 'photo']),
    [toPpm(picture(drawnAt)), 'depth'],
    [grayPhoto, 'photo'],
    [toPpm(darkOnWhite), 'photo'],
    [sample('duck-mask.png'), 'mask'],
    [toPpm(instances), 'mask'],
  ];
  const roles = cases.map(([, role]) => role);
  assert.deepEqual(await guessRoles(cases.map(([file]) => file)), roles);
  assert.deepEqual((await Promise.all(cases.map(([file]) => guessRoles([file])))).flat(), roles);
});

test('what could be anything is a photo, unless it follows the edges of one', async () => {
  const faint = toPpm(picture((x, y) => gray(40 + drawnAt(x, y)[0] / 3)));
  const shape = await toPng(picture((x, y) => [255, 255, 255, maskAt(x, y)[0]]));
  for (const [file, role] of [
    [faint, 'depth'],
    [shape, 'mask'],
  ]) {
    assert.deepEqual(await guessRoles([file, sample('coffee.jpg')]), ['photo', 'photo']);
    assert.deepEqual(await guessRoles([file, sample('duck.jpg')]), [role, 'photo']);
  }
});

test('a grey photo and its depth are not opened swapped', async () => {
  const photo = await readImage(sample('aloe.jpg'));
  const levels = photo.data.map((_, i, data) => (i % 4 < 3 ? data[i - (i % 4) + 1] : 255));
  const files = [toPpm({ ...photo, data: levels }), sample('aloe-depth.png')];
  (await open(...files)).close();
  await assert.rejects(open(...files.reverse()), { code: 'swapped-inputs' });
});

test('a shape on transparency stands out in any colour, and nothing outside it does', async () => {
  for (const level of [255, 0]) {
    const image = picture((x, y) => [level, level, level, maskAt(x, y)[0]]);
    for (const method of ['pixel-fusion', 'bsca']) {
      const { data } = await detect(image, null, { method });
      const inside = data.filter((_, i) => image.data[4 * i + 3] === 255);
      assert.ok(inside.filter((value) => value > 0.5).length > 0.8 * inside.length);
      assert.ok(data.every((value, i) => value === 0 || image.data[4 * i + 3] > 0));
    }
  }
});
