// node tests/fuzz/codecs.mjs [SECONDS]
// Changes bytes of the TIFF, EXR and AVIF fixtures at random. Their decoders are wasm modules that
// can harm nothing, so what is checked is that each file is read or refused.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { readDepth, readImage } from 'rgbd-saliency';
import { fixture, fixtureNames } from '../support/inputs.mjs';
import { seededRandom } from '../support/scenes.mjs';

const end = Date.now() + 1000 * Number(process.argv[2] ?? 600);
const names = fixtureNames(/\.(tif|exr|avif)$/);
const random = seededRandom(end);
const below = (count) => Math.floor(random() * count);
const outcomes = {};

while (Date.now() < end) {
  const name = names[below(names.length)];
  const file = fixture(name);
  for (let count = 1 + below(4); count > 0; count--) {
    file[Math.floor(random() ** 3 * file.length)] = [0, 1, 255, below(256)][below(4)];
  }
  const read = /^(depth|window)/.test(name) ? readDepth : readImage;
  const outcome = await read(file).then(
    () => 'read',
    (error) => {
      if (error.code === 'internal') writeFileSync(`crash-${name}`, file);
      assert.notEqual(error.code, 'internal', `${name}: ${error.message}`);
      return error.code;
    },
  );
  outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
}
console.log(outcomes);
