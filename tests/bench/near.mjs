// node tests/bench/near.mjs FOLDER...: how often the near end is guessed right, on folders of
// distances in millimetres or metres, after each of the changes below.
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { readDepth } from 'rgbd-saliency';
import { seededRandom } from '../support/scenes.mjs';

const random = seededRandom(1);
const mapped = (map, valueOf, Numbers = Float32Array) => ({
  ...map,
  data: Numbers.from(map.data.map(valueOf)),
});
const shorts = (map) => mapped(map, (value) => Math.round(value), Uint16Array);
const metres = (map) => mapped(map, (value) => value / 1000);
/** As a renderer or a resampler leaves them: not whole millimetres. */
const smoothMetres = (map) => mapped(map, (value) => (value + random() - 0.5) / 1000);
const inverse = (map) => mapped(map, (value) => 1000 / value);

function stretched(map, top, Numbers) {
  const known = map.data.filter((value) => !Number.isNaN(value));
  const low = known.reduce((a, b) => Math.min(a, b));
  const span = known.reduce((a, b) => Math.max(a, b)) - low;
  return mapped(map, (value) => Math.round((top * (value - low)) / span), Numbers);
}

function turned({ width, height, data }) {
  const at = (_, i) => data[(height - 1 - (i % height)) * width + Math.floor(i / height)];
  return { width: height, height: width, data: data.map(at) };
}
const upsideDown = (map) => ({ ...map, data: map.data.toReversed() });

function speckled(map) {
  const [left, top] = [map.width, map.height].map((side) => (side - 20) * random());
  const inPatch = (x, y) => x >= left && x < left + 20 && y >= top && y < top + 20;
  return mapped(map, (value, i) => {
    if (inPatch(i % map.width, i / map.width)) return 20000;
    return random() < 0.01 ? 20000 * random() : value;
  });
}

function thinned(map) {
  const kept = new Set();
  while (kept.size < 100) {
    const i = Math.floor(random() * map.data.length);
    if (!Number.isNaN(map.data[i])) kept.add(i);
  }
  return mapped(map, (value, i) => (kept.has(i) ? value : NaN));
}

const changes = [
  ['millimetres', 'low', shorts],
  ['turned by 90°', 'low', (map) => shorts(turned(map))],
  ['turned by 180°', 'low', (map) => shorts(upsideDown(map))],
  ['speckled', 'low', (map) => shorts(speckled(map))],
  ['100 points', 'low', (map) => shorts(thinned(map))],
  ['65535 − millimetres', 'high', (map) => shorts(mapped(map, (value) => 65535 - value))],
  ['metres, turned by 180°', 'low', (map) => metres(upsideDown(map))],
  ['metres, speckled', 'low', (map) => metres(speckled(map))],
  ['metres, 100 points', 'low', (map) => metres(thinned(map))],
  ['smooth metres', 'low', smoothMetres],
  ['smooth metres, turned by 180°', 'low', (map) => smoothMetres(upsideDown(map))],
  ['disparity, floats', 'high', inverse],
  ['disparity, 16 bits', 'high', (map) => stretched(inverse(map), 65535, Uint16Array)],
  ['disparity, 8 bits', 'high', (map) => stretched(inverse(map), 255, Uint8Array)],
  [
    'the same, turned by 180°',
    'high',
    (map) => stretched(inverse(upsideDown(map)), 255, Uint8Array),
  ],
  ['distance, 8 bits', 'low', (map) => stretched(map, 255, Uint8Array)],
];

const table = Object.fromEntries(changes.map(([name]) => [name, {}]));
for (const folder of process.argv.slice(2)) {
  const files = readdirSync(folder);
  const column = `${path.basename(folder)} (${files.length})`;
  for (const file of files) {
    const { width, height, data, bitDepth } = await readDepth(path.join(folder, file));
    const map = { width, height, data: bitDepth > 16 ? data.map((value) => 1000 * value) : data };
    for (const [name, near, change] of changes) {
      const guess = await readDepth(change(map));
      table[name][column] = (table[name][column] ?? 0) + Number(guess.near === near);
    }
  }
}
console.table(table);
