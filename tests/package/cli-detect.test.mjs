import assert from 'node:assert/strict';
import { linkSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { cutout, detect, objects, readImage, toPng } from 'rgbd-saliency';
import { ballFiles, command, folderWith, succeed } from '../support/command.mjs';
import { draw } from '../support/inputs.mjs';
import { seededRandom } from '../support/scenes.mjs';

const [a, b] = [await ballFiles({ x: 0.4 }), await ballFiles({ x: 0.6 })];
const read = (folder, name) => new Uint8Array(readFileSync(`${folder}/${name}`));
const pixelsOf = async (picture) => readImage(await toPng(picture));
const mapOf = async (photo, depth) => pixelsOf(await detect(photo, depth));

/** What it prints. Doubts are left aside, since they depend on the weights. */
function run(folder, line) {
  const { stdout, stderr } = succeed(folder, line);
  assert.equal(stderr.replaceAll(/.*doubtful.*\n/gi, ''), '', line);
  return stdout;
}

test('writes each kind of output for one picture, and says only how sure it is', async () => {
  const folder = folderWith({ 'a.png': a.photo, 'd.png': a.depth });
  const make = (options) => {
    assert.match(
      run(folder, `detect a.png d.png -o out/x.png ${options}`),
      /^Confidence [01]\.\d\d\.\n$/,
    );
    return readImage(`${folder}/out/x.png`);
  };
  const map = await detect(a.photo, a.depth);
  assert.deepEqual(await make('--as map'), await pixelsOf(map));
  assert.deepEqual(
    await make('--as cutout'),
    await pixelsOf(await cutout(a.photo, map, { depth: a.depth })),
  );

  const mask = await make('--as mask --max-size 80');
  assert.deepEqual([mask.width, new Set(mask.data)], [80, new Set([0, 255])]);
  const { width, height } = await make('--as thumbnail --size 40x30');
  assert.deepEqual([width, height], [40, 30]);
  const boxes = JSON.parse(run(folder, 'detect a.png d.png -o - --as boxes'));
  assert.deepEqual(boxes.objects, await objects(map, { depth: a.depth }));
  assert.deepEqual(readdirSync(`${folder}/out`), ['x.png']);
});

test('pairs two folders, a data set, or one mixed folder', async () => {
  const folder = folderWith({
    'set/rgb/a.jpg': a.photo,
    'set/rgb/b.png': b.photo,
    'set/Depth/a_Depth.png': a.depth,
    'set/Depth/b.tif': b.depth,
    'mixed/a.color.png': a.photo,
    'mixed/a.depth.png': a.depth,
    'mixed/b.png': b.photo,
    'mixed/notes.txt': 'not a picture',
  });
  const [mapA, mapB] = [await mapOf(a.photo, a.depth), await mapOf(b.photo, b.depth)];
  for (const [line, expected] of [
    ['set/rgb set/Depth -j 2 -o one', { 'a.png': mapA, 'b.png': mapB }],
    ['set -j 1 -o two', { 'a.png': mapA, 'b.png': mapB }],
    ['mixed -j 1 -o three', { 'a.color.png': mapA, 'b.png': await mapOf(b.photo) }],
  ]) {
    run(folder, `detect ${line}`);
    const output = `${folder}/${line.split(' ').at(-1)}`;
    const found = readdirSync(output).map(async (name) => [
      name,
      await readImage(read(output, name)),
    ]);
    assert.deepEqual(Object.fromEntries(await Promise.all(found)), expected);
  }
});

test('reports bad and unpaired files as plain text, and goes on', () => {
  const folder = folderWith({
    'in/a\x1b]0;x\x07.png': 'no picture',
    'in/b.png': b.photo,
    'in/c.png': a.photo,
    'depth/a\x1b]0;x\x07.png': a.depth,
    'depth/b.png': b.depth,
    'depth/z.png': b.depth,
  });
  const { status, stderr } = command(folder, 'detect in depth -o out -j 2');
  assert.equal(status, 1);
  assert.match(stderr, /^.*a\\u001b\]0;x\\u0007\.png: .*\n.*c\.png: .*no depth.*\n.*z\.png: .*\n$/);
  assert.ok(!stderr.includes('\x1b'));
  assert.deepEqual(readdirSync(`${folder}/out`), ['b.png']);
});

test('no two inputs share an output', () => {
  const names = ['a.jpg', 'A.png', 'a.jpg.png', 'b.png'];
  const folder = folderWith(Object.fromEntries(names.map((name) => [`in/${name}`, a.photo])));
  run(folder, 'detect in -o out --as boxes -j 1');
  const sourceOf = (name) => JSON.parse(readFileSync(`${folder}/out/${name}`)).image;
  assert.deepEqual(Object.fromEntries(readdirSync(`${folder}/out`).map((n) => [n, sourceOf(n)])), {
    'A.png.json': 'in/A.png',
    'a.jpg-2.json': 'in/a.jpg',
    'a.jpg.json': 'in/a.jpg.png',
    'b.json': 'in/b.png',
  });
});

test('never writes over an input, by any path', () => {
  const files = { 'RGB/a.png': a.photo, 'depth/a.png': a.depth, 'GT/a.png': a.mask };
  const folder = folderWith(files);
  symlinkSync('RGB', `${folder}/link`);
  linkSync(`${folder}/RGB/a.png`, `${folder}/same.png`);
  for (const line of [
    'RGB/a.png -o RGB/../RGB/a.png',
    'RGB/a.png -o missing/../RGB/a.png',
    'RGB/a.png -o same.png',
    'RGB/a.png -o link',
    'RGB/a.png depth -o depth/a.png',
    'RGB depth -o depth',
    'RGB -o link',
    '. -o GT',
  ]) {
    const { status, stderr } = command(folder, `detect ${line}`);
    assert.equal(status, 2, line);
    assert.match(stderr, /is an input/);
  }
  for (const [name, content] of Object.entries(files))
    assert.deepEqual(read(folder, name), content);
});

test('skips what is done, and leaves nothing behind when a write fails', () => {
  const folder = folderWith({
    'in/a.png': a.photo,
    'in/b.png': b.photo,
    'out/a.png': 'done',
    'blocked/a.png/keep': 'a folder is in the way',
  });
  run(folder, 'detect in -o out --skip-existing');
  assert.equal(readFileSync(`${folder}/out/a.png`, 'utf8'), 'done');
  assert.deepEqual(readdirSync(`${folder}/out`), ['a.png', 'b.png']);

  const { status, stderr } = command(folder, 'detect in -o blocked -j 1');
  assert.equal(status, 1);
  assert.match(stderr, /a\.png: It cannot be written/);
  assert.deepEqual(readdirSync(`${folder}/blocked`), ['a.png', 'b.png']);
});

test('a fault in the command is told once, with status 2', () => {
  const folder = folderWith({ 'in/a.png': a.photo, 'in/b.png': b.photo });
  for (const [line, message] of [
    ['in/a.png', /-o/],
    ['in/a.png -o x.gif', /end in \.png/],
    ['in -o x.png', /must name a folder/],
    ['in -o out --as sticker', /map, mask, cutout, blur/],
    ['in -o out --size 10x10', /thumbnail/],
    ['in/a.png -o x.png -m best', /pixel-fusion/],
    ['in nowhere -o out', /nowhere" does not exist/],
    ['in -o out --range 5,1', /low and a high/],
    ['in -o out -j 1 --weights in/a.png', /weights/],
  ]) {
    const { status, stderr } = command(folder, `detect ${line}`);
    assert.deepEqual([status, stderr.split('\n').length], [2, 2], line);
    assert.match(stderr, message);
  }
  assert.deepEqual(readdirSync(folder), ['in']);
  assert.match(run(folder, 'detect --help'), /Examples:/);
});

test('takes the object from a box or points', async () => {
  const folder = folderWith({ 'a.png': a.photo });
  const choice = {
    box: { x: 30, y: 28, width: 70, height: 64 },
    points: [
      { x: 64, y: 60 },
      { x: 60, y: 50 },
      { x: 33, y: 31, keep: false },
    ],
  };
  const line =
    'detect a.png -o - --as boxes --box 30,28,70,64 --point 64,60 --point 60,50 --not 33,31';
  const { method, confidence, objects: found } = JSON.parse(run(folder, line));
  const map = await detect(a.photo, null, choice);
  assert.deepEqual([method, confidence, found], [map.method, map.confidence, await objects(map)]);

  for (const [options, message] of [
    ['--point 5', /--point takes X,Y,/],
    ['--not 5,x', /--not takes numbers/],
    ['--box 1,2,3', /--box takes X,Y,W,H/],
    ['--box 1,2,0,4', /above 0/],
    ['--point 5,5 -m mb+', /takes no box or points/],
    ['--point 160,5', /lies off the 160×120 photo/],
  ]) {
    const { status, stderr } = command(folder, `detect a.png -o x.png ${options}`);
    assert.ok(status > 0 && message.test(stderr), stderr);
  }
});

test('names doubtful photos at the end, and says what to try', async () => {
  const random = seededRandom(1);
  const photos = {
    'in/ball.png': b.photo,
    'in/blank.png': (await ballFiles({ radius: 0 })).photo,
    'in/noise.png': await toPng(
      draw(Uint8Array, 16, 12, () => [255 * random(), 255 * random(), 0, 255]),
    ),
  };
  const doubtful = [];
  for (const [name, photo] of Object.entries(photos)) {
    if ((await detect(photo)).confidence < 0.75) doubtful.push(name);
  }
  const { stdout, stderr } = succeed(folderWith(photos), 'detect in -o out -j 1');
  assert.match(stdout, /^Mean confidence 0\.\d\d\.$/m);
  assert.deepEqual(stderr.match(/in\/.*(?=: Doubtful, with confidence 0\.\d\d)/g).sort(), doubtful);
  assert.match(stderr, /-m semantic-fusion.*\n$/);
});
