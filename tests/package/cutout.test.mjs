import assert from 'node:assert/strict';
import { test } from 'node:test';
import { blur, cutout, detect, open, readDepth, readMask } from 'rgbd-saliency';
import { draw, sample } from '../support/inputs.mjs';
import { alphaOf, ballScene, mapWith, overlap, pixelAt, seededRandom } from '../support/scenes.mjs';

const { image, depth, mask } = ballScene();
const [red, green, blue] = [
  [200, 20, 30],
  [20, 220, 30],
  [30, 40, 210],
];

const photoOf = (width, height, colorAt) =>
  draw(Uint8ClampedArray, width, height, (x, y) => [...colorAt(x, y), 255]);
const mapOf = (width, height, valueAt) => draw(Float32Array, width, height, valueAt);

/** Red over green, by this alpha. */
function composite({ width, height, data }) {
  const mixed = (alpha) => red.map((level, i) => alpha * level + (1 - alpha) * green[i]);
  return photoOf(width, height, (x, y) => mixed(data[y * width + x]));
}

const totalError = (a, b) => a.data.reduce((sum, value, i) => sum + Math.abs(value - b.data[i]), 0);

/** The box of the pixels that pass the check, as left, top, right and bottom. */
function extent(pixels, check = (pixel) => pixel[3] > 127) {
  const [xs, ys] = [new Set(), new Set()];
  for (let y = 0; y < pixels.height; y++) {
    for (let x = 0; x < pixels.width; x++) if (check(pixelAt(pixels, x, y))) (xs.add(x), ys.add(y));
  }
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs) + 1, Math.max(...ys) + 1];
}

function assertNear(found, expected, tolerance) {
  const isNear = found.every((value, i) => Math.abs(value - expected[i]) <= tolerance);
  assert.ok(isNear, `${found} is not ${expected}`);
}

const brick = mapWith(400, 300, [40, 60, 200, 100]);
const brickPhoto = composite(brick);

test('a cut-out is the photo inside and all zeros outside, also from a graded map', async () => {
  const graded = { ...mask, data: mask.data.map((value) => 0.35 + 0.3 * value) };
  for (const map of [mask, graded]) {
    const cut = await cutout(image, map);
    assert.deepEqual(pixelAt(cut, 80, 60), pixelAt(image, 80, 60));
    assert.deepEqual(pixelAt(cut, 30, 60), [0, 0, 0, 0]);
    assert.ok(overlap(alphaOf(cut), mask) > 0.98);
  }
});

test('soft edges lose the colour of the old background', async () => {
  const soft = mapOf(640, 480, (x, y) =>
    Math.min(1, Math.max(0, 0.5 + (150 - Math.hypot(x - 320, y - 240)) / 4)),
  );
  const { data } = await cutout(composite(soft), soft);
  const tints = [];
  for (let i = 0; i < data.length; i += 4) {
    if (data[i + 3] > 0 && soft.data[i / 4] < 1) tints.push(data[i + 1] - red[1]);
  }
  assert.ok(tints.length > 2000, `${tints.length} soft pixels`);
  assert.ok(Math.max(...tints) < 20, `green of ${Math.max(...tints)} is left`);
});

test('hair that the map lacks comes back', async () => {
  const radiusAt = (x, y) => Math.hypot(x - 320, y - 240);
  const head = mapOf(640, 480, (x, y) => Number(radiusAt(x, y) < 120));
  const hairy = mapOf(640, 480, (x, y) => {
    const across = 2 * Math.abs(Math.sin(40 * Math.atan2(y - 240, x - 320)));
    const strand = Math.max(0, 1 - across) * Math.min(1, Math.max(0, (136 - radiusAt(x, y)) / 6));
    return Math.min(1, Math.max(strand, 120.5 - radiusAt(x, y)));
  });
  const found = alphaOf(await cutout(composite(hairy), head));
  const [before, after] = [totalError(head, hairy), totalError(found, hairy)];
  assert.ok(after < before / 2, `the error went from ${before} to ${after}`);
});

test('a straight edge is the same all along, across the tiles', async () => {
  const half = mapOf(700, 500, (x, y) => Math.min(1, Math.max(0, (y - 247) / 4)));
  const cut = await cutout(composite(half), half);
  for (let y = 240; y < 260; y++) {
    const row = Array.from({ length: 640 }, (_, x) => pixelAt(cut, x + 30, y)[3]);
    assert.ok(Math.max(...row) - Math.min(...row) < 16, `row ${y}: ${row}`);
  }
});

test('specks and pinholes go, and a real hole stays', async () => {
  const ring = mapWith(640, 480, [100, 100, 400, 300], [300, 200, 40, 40, 0]);
  const spoiled = structuredClone(ring);
  const random = seededRandom(5);
  for (let count = 0; count < 60; count++) {
    const [x, y] = [636, 476].map((side) => Math.floor(side * random()));
    const value = 1 - ring.data[y * 640 + x];
    for (let row = y; row < y + 3; row++)
      spoiled.data.fill(value, row * 640 + x, row * 640 + x + 3);
  }
  const { data } = alphaOf(await cutout(composite(ring), spoiled));
  const isFlatAround = (i) =>
    [-3, 3, -1920, 1920, -1923, 1923, -1917, 1917].every(
      (step) => ring.data[i + step] === ring.data[i],
    );
  assert.equal(data.filter((alpha, i) => alpha !== ring.data[i] && isFlatAround(i)).length, 0);
});

test("a label of the background's colour is not cut out of its object", async () => {
  const labelled = composite(mapWith(400, 300, [80, 40, 240, 220], [170, 140, 60, 12, 0]));
  const cut = await cutout(labelled, mapWith(400, 300, [80, 40, 240, 220]));
  assert.deepEqual(pixelAt(cut, 200, 146), [...green, 255]);
});

test("depth places the teapot's outline, unless it is out of true", async () => {
  const picture = await open(sample('teapot.jpg'), sample('teapot-depth.png'));
  const truth = await readMask(sample('teapot-mask.png'));
  const map = await detect(picture);
  const errorWith = async (options) =>
    totalError(alphaOf(await cutout(picture, map, options)), truth);
  const [withDepth, without] = [await errorWith(), await errorWith({ depth: null })];
  assert.ok(withDepth < 0.6 * without, `errors of ${withDepth} and ${without}`);

  const { data: shifted } = await readDepth(sample('teapot-depth.png'));
  const astray = { width: 960, height: 720, data: shifted.copyWithin(9 * 961, 0) };
  assert.equal(await errorWith({ depth: astray, near: 'low' }), without);
  picture.close();
});

test('a cut-out keeps transparency, and leaves its arguments and a Picture alone', async () => {
  const glass = { ...image, data: image.data.map((value, i) => (i % 4 === 3 ? 100 : value)) };
  const before = structuredClone([glass, mask]);
  assert.equal(pixelAt(await cutout(glass, mask), 80, 60)[3], 100);
  assert.deepEqual([glass, mask], before);

  const picture = await open(image, depth);
  for (const finish of [cutout, blur, cutout]) {
    assert.deepEqual(await finish(picture, mask), await finish(image, mask, { depth }));
  }
  picture.close();
});

test('one object is cut from its neighbour, though they touch and look alike', async () => {
  const box = { x: 40, y: 60, width: 100, height: 100 };
  const object = { box, mask: new Uint8Array(100 * 100).fill(255) };
  assertNear(extent(await cutout(brickPhoto, brick, { object })), [40, 60, 140, 160], 2);
});

test('trim crops to the subject, with a margin even past the edge of the photo', async () => {
  const tight = await cutout(brickPhoto, brick, { trim: true });
  assertNear([tight.width, tight.height], [200, 100], 2);
  assert.deepEqual(
    extent(tight, (pixel) => pixel[3] > 0),
    [0, 0, tight.width, tight.height],
  );
  const loose = await cutout(brickPhoto, brick, { trim: 0.5 });
  assertNear([loose.width, loose.height, ...extent(loose)], [400, 300, 100, 100, 300, 200], 4);
});

test('size fits and centres, larger or smaller, on a background', async () => {
  for (const side of [60, 600]) {
    const size = { width: side, height: side };
    const cut = await cutout(brickPhoto, brick, { trim: 0.1, size, background: '#1E28d2' });
    assert.deepEqual([cut.width, cut.height, ...pixelAt(cut, 1, 1)], [side, side, ...blue, 255]);
    const expected = [2, 7, 22, 17].map((share) => (share * side) / 24);
    assertNear(
      extent(cut, (pixel) => pixel[0] > 115),
      expected,
      side / 60,
    );
    assert.ok(cut.data.every((level, i) => [true, level < 60, true, level === 255][i % 4]));
  }
  const whole = await cutout(brickPhoto, brick, { size: { width: 200, height: 200 } });
  assertNear(extent(whole), [20, 55, 120, 105], 1);
});

test('maxSize reduces the result, and never enlarges it', async () => {
  const sizeOf = ({ width, height }) => [width, height];
  for (const finish of [cutout, blur]) {
    assert.deepEqual(sizeOf(await finish(brickPhoto, brick, { maxSize: 100 })), [100, 75]);
    assert.deepEqual(sizeOf(await finish(brickPhoto, brick, { maxSize: 999 })), [400, 300]);
  }
  assertNear(sizeOf(await cutout(brickPhoto, brick, { trim: true, maxSize: 50 })), [50, 25], 1);
});

/** Stripes of 16 pixels, in greens only, behind the red brick. */
const striped = photoOf(400, 300, (x, y) =>
  brick.data[y * 400 + x] ? red : [0, x % 32 < 16 ? 60 : 200, 0],
);

function contrastAt(pixels, y) {
  const levels = Array.from({ length: 64 }, (_, x) => pixelAt(pixels, 290 + x, y)[1]);
  return Math.max(...levels) - Math.min(...levels);
}

test('blur leaves the subject as it is, and none of its colour spreads', async () => {
  const blurred = await blur(striped, brick);
  for (let i = 0; i < brick.data.length; i++) {
    const [level, original] = [blurred.data[4 * i], striped.data[4 * i]];
    assert.ok(Math.abs(level - original) <= 1, `red is ${level} at ${i}`);
  }
  assert.deepEqual(pixelAt(blurred, 40, 60), [...red, 255]);
  assert.ok(contrastAt(blurred, 100) < 100);
});

test('blur grows with strength, and with distance', async () => {
  const contrasts = [];
  for (const strength of [0.5, 1, 2])
    contrasts.push(contrastAt(await blur(striped, brick, { strength }), 250));
  assert.ok(contrasts[0] > contrasts[1] + 20 && contrasts[1] > contrasts[2] + 20, `${contrasts}`);
  assert.deepEqual(await blur(striped, brick, { strength: 0 }), striped);

  const floor = mapOf(400, 300, (x, y) => (brick.data[y * 400 + x] ? 1000 : 4000 - 10 * y));
  const deep = await blur(striped, brick, { depth: floor, near: 'low' });
  const [far, middle, near] = [15, 120, 280].map((y) => contrastAt(deep, y));
  assert.ok(far + 20 < middle && middle + 10 < near, `${[far, middle, near]}`);
});

test('bad options are refused with their cause', async () => {
  const box = { x: 150, y: 0, width: 20, height: 20 };
  for (const [options, message, code = 'invalid-argument'] of [
    ...['white', '#fff', '#ffffffff', 255].map((background) => [{ background }, /#rrggbb/]),
    ...[-0.1, 10, NaN, 'yes'].map((trim) => [{ trim }, /margin from 0 to 1/]),
    ...[800, null, { width: 8 }, { width: 8, height: 0.5 }].map((size) => [{ size }, /whole/]),
    [{ size: { width: 80, height: 80 }, maxSize: 40 }, /over the maxSize/],
    [{ maxSize: 0 }, /maxSize/],
    [{ object: { box } }, /masks: true/],
    [{ object: { box, mask: new Uint8Array(400) } }, /within the 160×120 map/, 'size-mismatch'],
    [{ backgroud: '#ffffff' }, /"background"/],
  ]) {
    await assert.rejects(cutout(image, mask, options), { code, message });
  }
  for (const strength of [-1, 5, NaN, '1']) {
    await assert.rejects(blur(image, mask, { strength }), { message: /strength.*0 to 4/ });
  }
  await assert.rejects(cutout(image, mapWith(160, 120), { trim: true }), {
    code: 'invalid-argument',
    message: /nothing to trim/,
  });
});
