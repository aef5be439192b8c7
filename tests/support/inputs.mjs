// The scene in tests/fixtures/inputs, by the formulas of tests/fixtures/make/scene.py.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

const folder = new URL('../fixtures/inputs/', import.meta.url);

/** The path of one of examples/samples. */
export const sample = (name) => path.join(import.meta.dirname, '../../examples/samples', name);

export const fixture = (name) => readFileSync(new URL(name, folder));
export const fixtureNames = (pattern) => readdirSync(folder).filter((name) => pattern.test(name));

/** `{ width, height, data }`, from a function that gives each pixel's value or channels. */
export function draw(Numbers, width, height, valueAt) {
  const values = [];
  for (let i = 0; i < width * height; i++) {
    const value = valueAt(i % width, Math.floor(i / width));
    if (Array.isArray(value)) values.push(...value);
    else values.push(value);
  }
  return { width, height, data: new Numbers(values) };
}

const isBall = (x, y) => (x - 13) ** 2 + (y - 11) ** 2 < 42;
const floor = (channels) => channels.map(Math.floor);

export const colorAt = (x, y) =>
  isBall(x, y) ? [220, 60, 50, 255] : floor([60 + 3 * x, 120 + 4 * y, 150, 255]);
export const millimetresAt = (x, y) => (isBall(x, y) ? 1200 + 7 * x : 3000 - 50 * y + x);
export const disparityAt = (x, y) => Math.floor((3032 - millimetresAt(x, y)) / 8);
export const isHole = (x, y) => x >= 26 && x < 30 && y >= 2 && y < 5;

export function drawScene(Numbers, valueAt, scale = 1) {
  return draw(Numbers, 32 * scale, 24 * scale, (x, y) => valueAt(x / scale, y / scale));
}

/** The pictures have one size, and differ on average by at most `tolerance`. NaN must match NaN. */
export function assertClose(actual, expected, tolerance) {
  assert.deepEqual([actual.width, actual.height], [expected.width, expected.height]);
  const total = expected.data.reduce(
    (sum, value, i) =>
      sum + (Object.is(value, actual.data[i]) ? 0 : Math.abs(value - actual.data[i])),
    0,
  );
  const mean = total / expected.data.length;
  assert.ok(mean <= tolerance, `the mean difference is ${mean}`);
}

/** A binary PPM: the simplest file that holds these pixels. */
export function toPpm({ width, height, data }) {
  return Buffer.concat([
    Buffer.from(`P6 ${width} ${height} 255\n`),
    Buffer.from(data.filter((_, i) => i % 4 < 3)),
  ]);
}
