import assert from 'node:assert/strict';
import { test } from 'node:test';
import { evaluate, toPng } from 'rgbd-saliency';

function draw(levelAt, size = 8) {
  const at = (_, i) => levelAt(i % size, Math.floor(i / size)) / 255;
  return { width: size, height: size, data: Float32Array.from({ length: size * size }, at) };
}
const bytesOf = (map, top = 255) => ({
  ...map,
  data: Uint8Array.from(map.data, (value) => Math.round(value * top)),
});

const ramp = draw((x, y) => 30 * x + 5 * y);
const square = draw((x, y) => (x >= 3 && x <= 6 && y >= 2 && y <= 5 ? 255 : 0));
const empty = draw(() => 0);

function assertClose(scores, expected) {
  for (const [name, value] of Object.entries(expected)) {
    assert.ok(Math.abs(scores[name] - value) < 2e-6, `${name} is ${scores[name]}, not ${value}`);
  }
}

test('gives the values that PySODMetrics gives', async () => {
  const names = 'MAE S weightedF adaptiveE meanE maxE adaptiveF meanF maxF'.split(' ');
  // prettier-ignore
  for (const [saliency, mask, values] of [
    [ramp, square, [0.438776, 0.44622, 0.40683, 0.295243, 0.444592, 0.678451, 0, 0.29723, 0.485981]],
    [square, square, [0, 1, 1, 1.015873, 1.012897, 1.015873, 1, 0.997275, 1]],
    [ramp, empty, [0.5, 0.5, 0, 1, 0.507875, 1, 0, 0, 0]],
  ]) {
    const expected = Object.fromEntries(names.map((name, i) => [name, values[i]]));
    assertClose(await evaluate([{ saliency, mask }]), { count: 1, ...expected });
  }
});

test('precision and recall are those worked by hand', async () => {
  // 8 pixels are chosen, and 6 of them lie in the square of 16.
  const saliency = draw((x, y) => (x >= 2 && x <= 5 && y >= 2 && y <= 3 ? 255 : 0));
  const scores = await evaluate([{ saliency, mask: square }]);
  assertClose(scores, {
    adaptivePrecision: 6 / 8,
    adaptiveRecall: 6 / 16,
    meanPrecision: (16 / 64 + (255 * 6) / 8) / 256,
    meanRecall: (1 + (255 * 6) / 16) / 256,
  });
  assert.deepEqual(scores.curves.recall.slice(0, 2), [1, 6 / 16]);
});

test('files, bytes, pixels and 0/1 labels score like floats', async () => {
  const toRgba = (map) => ({
    ...map,
    data: Uint8ClampedArray.from([...bytesOf(map).data].flatMap((v) => [v, v, v, 255])),
  });
  const expected = await evaluate([{ saliency: ramp, mask: square }]);
  for (const [saliency, mask] of [
    [await toPng(ramp), new Blob([await toPng(square)])],
    [bytesOf(ramp), bytesOf(square, 1)],
    [ramp, { ...square, data: Int32Array.from(square.data) }],
    [{ ...ramp, data: Uint16Array.from(ramp.data, (v) => Math.round(65535 * v)) }, square],
    [toRgba(ramp), await toPng(toRgba(square))],
  ]) {
    assert.deepEqual(await evaluate([{ saliency, mask }]), expected);
  }
});

test('averages over an async generator', async () => {
  async function* pairs() {
    for (const saliency of [ramp, square, square]) yield { saliency, mask: square };
  }
  assertClose(await evaluate(pairs()), { count: 3, S: (0.44622 + 2) / 3, MAE: 0.438776 / 3 });
});

test('an object in the last row and column has a score', async () => {
  const corner = draw((x, y) => (x === 7 && y === 7 ? 255 : 0));
  assertClose(await evaluate([{ saliency: corner, mask: corner }]), { S: 1 });
});

test('says what is wrong, and in which pair', async () => {
  const good = { saliency: ramp, mask: square };
  function* failing() {
    yield good;
    throw new Error('disk gone');
  }
  for (const [pairs, code, message] of [
    [[good, { ...good, mask: draw(() => 0, 4) }], 'size-mismatch', /Pair 2.*8×8.*4×4/],
    [[{ ...good, saliency: draw(() => 300) }], 'invalid-argument', /between 0 and 1/],
    [[{ ...good, saliency: draw(() => NaN) }], 'invalid-argument', /between 0 and 1/],
    [[{ ...good, mask: bytesOf(ramp, 38) }], 'invalid-argument', /brightest level is 37/],
    [[{ saliency: ramp }], 'invalid-argument', /saliency, mask/],
    [[], 'invalid-argument', /nothing to score/],
    [good, 'invalid-argument', /list or a generator/],
    [failing(), 'unreadable-source', /disk gone/],
  ]) {
    await assert.rejects(evaluate(pairs), { name: 'SaliencyError', code, message });
  }
  await assert.rejects(evaluate([good], { signal: AbortSignal.abort() }), { code: 'aborted' });
});
