// The commands replace their own outputs, and nothing else.
import assert from 'node:assert/strict';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { readImage } from 'rgbd-saliency';
import { ballFiles, command, filesIn, folderWith, succeed } from '../support/command.mjs';

const [a, b] = [await ballFiles({ x: 0.4 }), await ballFiles({ x: 0.6 })];
const set = {
  'set/RGB/a.png': a.photo,
  'set/RGB/b.png': b.photo,
  'set/depth/a.png': a.depth,
  'set/depth/b.png': b.depth,
  'set/GT/b.png': b.mask,
};

function snapshot(folder) {
  return filesIn(folder).map((file) => [file, readFileSync(`${folder}/${file}`)]);
}

function assertRefused(folder, line) {
  const before = snapshot(folder);
  const { status, stdout, stderr } = command(folder, line);
  assert.deepEqual([status, stdout], [2, ''], line);
  assert.match(stderr, /is in the way.*--force/);
  assert.deepEqual(snapshot(folder), before, line);
}

test("refuses to replace anyone else's file, before it writes anything", () => {
  const folder = folderWith({
    ...set,
    'a.jpg': a.photo,
    'a.png': a.depth,
    'a.json': '{ "image": "a.jpg", "objects": [], "checkedBy": "me" }',
    'broken.json': '{',
    'notes.csv': 'name,precision\nmine,1\n',
    'logo.svg': '<svg xmlns="http://www.w3.org/2000/svg"></svg>\n',
    'results/scores.csv': 'pupil,score\n',
    'plots/methods.svg': '<svg/>',
  });
  symlinkSync('a.png', `${folder}/link.png`);
  for (const line of [
    'detect a.jpg -o .',
    'detect a.png -o a.jpg',
    'detect a.jpg -o link.png',
    'detect a.jpg -o . --as boxes',
    'detect a.jpg -o broken.json',
    'detect set/RGB set/depth -o set/GT',
    'eval set --curves notes.csv',
    'eval set --curves missing/../logo.svg',
    'experiments set -o results',
    'experiments set -o plots',
  ]) {
    assertRefused(folder, line);
  }
});

test('replaces its own outputs, and empty files', async () => {
  const folder = folderWith({ ...set, 'out.PNG': '' });
  for (const [first, second] of [
    ['detect set/RGB/a.png -o out.PNG', 'detect set/RGB/b.png -o out.PNG --as thumbnail'],
    ['detect set/RGB/a.png -o out.jpg', 'detect set/RGB/b.png -o out.jpg'],
    ['detect set/RGB/a.png -o out.webp', 'detect set/RGB/b.png -o out.webp --as cutout'],
    ['detect set/RGB/a.png -o out.webp --as cutout', 'detect set/RGB/b.png -o out.webp'],
    ['detect set/RGB/a.png -o out.json', 'detect set/RGB/b.png -o out.json'],
    ['eval set --maps set/GT --curves c.svg', 'eval set -m acsd --curves c.svg'],
    ['eval set --maps set/GT --curves c.csv', 'eval set -m acsd --curves c.csv'],
  ]) {
    succeed(folder, first);
    const before = snapshot(folder);
    succeed(folder, second);
    assert.notDeepEqual(snapshot(folder), before, second);
  }
  assert.equal((await readImage(`${folder}/out.PNG`)).width, 256);
});

test('an output that was retouched is no longer its own, though the mark is still in it', () => {
  const folder = folderWith(set);
  for (const [line, file, retouch] of [
    ['detect set/RGB/a.png -o out.png', 'out.png', (bytes) => bytes.fill(7, 200, 201)],
    ['detect set/RGB/a.png -o out.jpg', 'out.jpg', (bytes) => bytes.fill(7, 400, 402)],
    ['detect set/RGB/a.png -o out.webp', 'out.webp', (bytes) => bytes.fill(7, 100, 102)],
    ['eval set --maps set/GT --curves c.svg', 'c.svg', (svg) => `${svg}`.replace('Recall', 'R')],
  ]) {
    succeed(folder, line);
    writeFileSync(`${folder}/${file}`, retouch(readFileSync(`${folder}/${file}`)));
    assertRefused(folder, line);
  }
});

test('--force replaces any file but an input, and --skip-existing leaves it', () => {
  const folder = folderWith(set);
  const mask = () => new Uint8Array(readFileSync(`${folder}/set/GT/b.png`));
  succeed(folder, 'detect set/RGB set/depth -o set/GT --skip-existing');
  assert.deepEqual(mask(), b.mask);
  succeed(folder, 'detect set/RGB set/depth -o set/GT --force');
  assert.notDeepEqual(mask(), b.mask);
  const { stderr } = command(folder, 'detect set/RGB/a.png -o set/RGB/a.png --force');
  assert.match(stderr, /is an input/);
});
