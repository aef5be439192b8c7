// The core has the one table of methods. These hold to it what TypeScript must say again.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { detect, methods } from 'rgbd-saliency';
import * as worker from 'rgbd-saliency/worker';
import ts from 'typescript';
import { ballScene } from '../support/scenes.mjs';

const table = await methods();

test('methods() says what each needs and offers, also through the worker', async () => {
  assert.deepEqual(
    table.filter(({ name }) => ['pixel-fusion', 'deep-fusion', 'acsd'].includes(name)),
    [
      { name: 'pixel-fusion', needsDepth: false, propagates: false, steps: [] },
      { name: 'deep-fusion', needsDepth: true, propagates: true, steps: [] },
      { name: 'acsd', needsDepth: true, propagates: false, steps: ['depthPrior', 'centerPrior'] },
    ],
  );
  assert.equal(table[0].name, (await detect(ballScene().image)).method);
  assert.deepEqual(await worker.methods(), table);
});

test('the types name the same methods and steps', () => {
  const file = fileURLToPath(new URL('../../wasm/src/steps.ts', import.meta.url));
  const source = ts.createSourceFile(file, ts.sys.readFile(file), ts.ScriptTarget.Latest);
  const { members } = source.statements.find(({ name }) => name.text === 'MethodSteps');
  const typed = members.map(({ name, type }) => [
    name.text,
    (type.types ?? [type]).flatMap(({ literal }) => literal?.text ?? []),
  ]);
  assert.deepEqual(
    typed,
    table.map(({ name, steps }) => [name, steps]),
  );
});

test('each method finds its weights, and needs depth if it says so', async () => {
  const { image, depth } = ballScene();
  for (const { name, needsDepth } of table) {
    if (needsDepth)
      await assert.rejects(detect(image, null, { method: name }), { code: 'depth-required' });
    assert.equal((await detect(image, needsDepth ? depth : null, { method: name })).method, name);
  }
});
