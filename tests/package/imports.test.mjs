// Which of the TypeScript modules may use which. Imports of types count too.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { filesIn } from '../support/command.mjs';

/** Each module's imports from the project. */
const imports = new Map();
for (const folder of ['wasm/src', 'web/src', 'scripts']) {
  for (const name of filesIn(folder).filter((file) => /\.tsx?$/.test(file))) {
    const file = path.join(folder, name);
    const relative = readFileSync(file, 'utf8').match(/(?<=(from |import[ (])')\.[^']*/g) ?? [];
    imports.set(
      file,
      relative.map((target) => path.join(file, '..', target)),
    );
  }
}

test('no imports run in a circle', () => {
  const cleared = new Set();
  const follow = (file, trail) => {
    assert.ok(!trail.includes(file), [...trail.slice(trail.indexOf(file)), file].join(' → '));
    if (cleared.has(file)) return;
    for (const target of imports.get(file) ?? []) follow(target, [...trail, file]);
    cleared.add(file);
  };
  assert.ok(imports.get('wasm/src/index.ts').includes('wasm/src/detect.ts'));
  for (const file of imports.keys()) follow(file, []);
});

for (const [rule, from, to] of [
  ['the page uses only the public interface', /^web\//, /^wasm\//],
  ['the library knows nothing of the command', /^wasm\/src\/(?!cli\/)/, /\/cli\//],
]) {
  test(rule, () => {
    const breaking = [...imports].filter(
      ([file, targets]) => from.test(file) && targets.some((target) => to.test(target)),
    );
    assert.deepEqual(
      breaking.map(([file]) => file),
      [],
    );
  });
}
