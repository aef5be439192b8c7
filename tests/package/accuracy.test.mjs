// Floors on the shipped samples, a little under what each method scores.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { detect, evaluate } from 'rgbd-saliency';
import { largestDifference } from '../support/scenes.mjs';

const sample = (file) => new URL(`../../examples/samples/${file}`, import.meta.url);

async function scoresOn(name, depth, options) {
  const saliency = await detect(sample(`${name}.jpg`), depth, options);
  return evaluate([{ saliency, mask: sample(`${name}-mask.png`) }]);
}

const floors = {
  'pixel-fusion': { teapot: { S: 0.94, maxF: 0.95 }, duck: { S: 0.97, maxF: 0.98 } },
  'deep-fusion': { teapot: { S: 0.83, maxF: 0.9 }, duck: { S: 0.96, maxF: 0.97 } },
  lbe: { teapot: { S: 0.77, maxF: 0.92 }, duck: { S: 0.84, maxF: 0.97 } },
  acsd: { teapot: { S: 0.82, maxF: 0.93 }, duck: { S: 0.72, maxF: 0.89 } },
  gp: { teapot: { S: 0.43, maxF: 0.83 }, duck: { S: 0.52, maxF: 0.96 } },
  lmh: { teapot: { S: 0.65, maxF: 0.73 }, duck: { S: 0.89, maxF: 0.92 } },
  'mb+': { duck: { S: 0.89, maxF: 0.92 } },
  bsca: { duck: { S: 0.85, maxF: 0.96 } },
  's-cnn': { duck: { S: 0.87, maxF: 0.97 } },
  legs: { duck: { S: 0.96, maxF: 0.97 } },
};

for (const [method, samples] of Object.entries(floors)) {
  test(`${method} keeps its accuracy`, async () => {
    for (const [name, least] of Object.entries(samples)) {
      const scores = await scoresOn(name, sample(`${name}-depth.png`), { method });
      for (const [key, floor] of Object.entries(least)) {
        assert.ok(scores[key] >= floor, `${key} on the ${name} is ${scores[key]}`);
      }
    }
  });
}

test("the teapot, which has the wall's pattern, is found through its depth", async () => {
  const withDepth = await scoresOn('teapot', sample('teapot-depth.png'));
  const without = await scoresOn('teapot', null);
  assert.ok(withDepth.MAE < without.MAE / 2, `MAE is ${withDepth.MAE} and ${without.MAE}`);
});

test('the duck is found by its colour alone', async () => {
  assert.ok((await scoresOn('duck', null)).S > 0.96);
});

/** The duck's map by each method, from a new process that has relaxed SIMD or lacks it. */
function mapsFrom(build, methods) {
  const program = `
    import { detect, init } from 'rgbd-saliency';
    const [build, photo, depth, ...methods] = process.argv.slice(1);
    if (build === 'simd128') WebAssembly.validate = () => false;
    const loaded = new Set();
    await init({ onProgress: ({ file }) => loaded.add(file) });
    const maps = [];
    for (const method of methods) {
      const { data } = await detect(new URL(photo), new URL(depth), { method, maxSize: 160 });
      maps.push({ data: [...data] });
    }
    console.log(JSON.stringify({ maps, loaded: [...loaded] }));`;
  const files = ['duck.jpg', 'duck-depth.png'].map((file) => sample(file).href);
  const needsFlag = Number.parseInt(process.versions.node) < 21;
  const flags = ['--input-type=module', ...(needsFlag ? ['--experimental-wasm-relaxed-simd'] : [])];
  const output = execFileSync(
    process.execPath,
    [...flags, '-e', program, build, ...files, ...methods],
    { cwd: sample('.'), maxBuffer: 2 ** 26 },
  );
  const { maps, loaded } = JSON.parse(output);
  assert.ok(loaded.includes(`${build}.wasm`), `${loaded} were loaded`);
  return maps;
}

test('the two builds differ only by rounding', () => {
  const methods = Object.keys(floors);
  const [plain, relaxed] = ['simd128', 'relaxed'].map((build) => mapsFrom(build, methods));
  methods.forEach((method, i) => {
    // Where inputs are rounded to 8 bits, a last digit can tip a whole step.
    const isRounded = /fusion|s-cnn|legs/.test(method);
    const gaps = plain[i].data.map((value, at) => Math.abs(value - relaxed[i].data[at]));
    const mean = gaps.reduce((sum, gap) => sum + gap) / gaps.length;
    assert.ok(mean < 0.002, `${method} differs by ${mean} on average`);
    const largest = largestDifference(plain[i], relaxed[i]);
    assert.ok(largest < (isRounded ? 0.25 : 0.01), `${method} differs by ${largest}`);
  });
});
