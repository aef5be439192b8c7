// Finished files for the web, from lists and trees of photos.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { test } from 'node:test';
import { blur, cutout, detect, readImage, toJpeg, toPng, toWebp } from 'rgbd-saliency';
import { ballFiles, command, filesIn, folderWith, succeed } from '../support/command.mjs';
import { assertClose } from '../support/inputs.mjs';

const [a, b] = [await ballFiles({ x: 0.35 }), await ballFiles({ x: 0.6, radius: 0.3 })];

/** Each output's photo, and whether it had depth. */
function sourcesOf(folder, line) {
  const { status, stderr } = command(folder, `detect ${line} --as boxes -j 1`);
  assert.equal(status, 0, stderr);
  const output = `${folder}/${/-o (\S+)/.exec(line)[1]}`;
  const sourceOf = (name) => {
    const { image, depth } = JSON.parse(readFileSync(`${output}/${name}`));
    return [name, depth ? `${image} with depth` : image];
  };
  return Object.fromEntries(filesIn(output).map(sourceOf));
}

test('one command makes trimmed, centred WebP files on white', async () => {
  const folder = folderWith({ 'in/a.png': a.photo, 'in/b.png': b.photo });
  const options = '--as cutout --trim --size 200x200 --background white --format webp';
  succeed(folder, `detect in -o shop ${options} -j 2`);
  assert.deepEqual(filesIn(`${folder}/shop`), ['a.webp', 'b.webp']);
  for (const name of ['a', 'b']) {
    const { width, height, data } = await readImage(`${folder}/shop/${name}.webp`);
    const at = (x, y) => data.subarray(4 * (200 * y + x), 4 * (200 * y + x + 1));
    assert.deepEqual([width, height, ...at(3, 3)], [200, 200, 255, 255, 255, 255]);
    const isRed = (x, y) => at(x, y)[0] > 2 * at(x, y)[1];
    assert.ok(isRed(20, 100) && isRed(180, 100) && isRed(100, 20) && isRed(100, 180), name);
  }
});

test('the options reach the library, and the ending chooses the format', async () => {
  const folder = folderWith({ 'a.png': a.photo });
  const map = await detect(a.photo);
  const cut = await cutout(a.photo, map, { trim: 0.2, background: '#ff8800' });
  for (const [line, expected] of [
    ['x.JPEG --as cutout --trim 20% --background f80 --quality 60', toJpeg(cut, { quality: 60 })],
    ['x.webp --as cutout --trim=0.2 --background #ff8800', toWebp(cut)],
    ['y.webp --as cutout', toWebp(await cutout(a.photo, map))],
    ['y.jpg --as blur --strength 0.3', toJpeg(await blur(a.photo, map, { strength: 0.3 }))],
  ]) {
    succeed(folder, `detect a.png -o ${line}`);
    const file = readFileSync(`${folder}/${line.split(' ')[0]}`);
    assert.equal(file[0], (await expected)[0], line);
    assertClose(await readImage(file), await readImage(await expected), 0);
  }
});

test('a photo with nothing to keep is reported, and the others are trimmed', async () => {
  const clear = await toPng({ width: 32, height: 24, data: new Uint8Array(4 * 32 * 24) });
  const folder = folderWith({ 'in/a.png': clear, 'in/b.png': b.photo });
  const { status, stderr } = command(folder, 'detect in -o out --as cutout --trim -j 1');
  assert.deepEqual([status, filesIn(`${folder}/out`)], [1, ['b.png']]);
  assert.match(stderr, /a\.png: .*nothing/i);
});

test('--max-size limits every picture', async () => {
  const folder = folderWith({ 'a.png': a.photo });
  for (const kind of [
    'map',
    'cutout',
    'blur',
    'phosphenes',
    'labels',
    'thumbnail --size 400x300',
  ]) {
    succeed(folder, `detect a.png -o x.png --max-size 80 --as ${kind}`);
    const { width, height } = await readImage(`${folder}/x.png`);
    assert.deepEqual([width, height], [80, 60], kind);
  }
});

test('two files are two photos only if -o is a folder and the second is one', () => {
  const folder = folderWith({ 'a.png': a.photo, 'b.png': b.photo, 'c.png': a.depth });
  assert.deepEqual(sourcesOf(folder, 'a.png b.png -o 1/'), {
    'a.json': 'a.png',
    'b.json': 'b.png',
  });
  assert.deepEqual(sourcesOf(folder, 'a.png c.png -o 2'), { 'a.json': 'a.png with depth' });
  assert.equal(command(folder, 'detect a.png b.png -o x.png').status, 1);
});

test('several files pair as in a folder, but not across folders of photos', () => {
  const files = {
    'day1/a.png': a.photo,
    'day1/a_depth.png': a.depth,
    'day1/notes.txt': 'not a picture',
    'day2/a.png': b.photo,
    'set/RGB/c.png': b.photo,
    'set/depth/c.png': b.depth,
  };
  const line = `${Object.keys(files).join(' ')} ./day2/a.png day1 -o out`;
  assert.deepEqual(sourcesOf(folderWith(files), line), {
    'a.png-2.json': './day2/a.png',
    'a.png.json': 'day1/a.png with depth',
    'c.json': 'set/RGB/c.png with depth',
  });
});

test('--recursive mirrors the subfolders, and stays out of its own output', () => {
  const folder = folderWith({
    'in/a.png': a.photo,
    'in/.cache/a.png': a.photo,
    'in/shoes/a.png': a.photo,
    'in/shoes/depth/a.png': a.depth,
    'in/set/RGB/x/b.png': b.photo,
    'in/set/depth/x/b.png': b.depth,
    'in/set/GT/b.png': b.mask,
  });
  symlinkSync('..', `${folder}/in/shoes/loop`);
  succeed(folder, 'detect in -r -o in/out --as thumbnail -j 1');
  succeed(folder, 'detect in -r -o in/out --as thumbnail -j 1');
  assert.deepEqual(filesIn(`${folder}/in/out`), ['a.png', 'set/RGB/x/b.png', 'shoes/a.png']);
  assert.deepEqual(sourcesOf(folder, 'in/shoes in/set in/a.png -r -o list'), {
    'a.json': 'in/a.png',
    'set/RGB/x/b.json': 'in/set/RGB/x/b.png with depth',
    'shoes/a.json': 'in/shoes/a.png with depth',
  });
  assert.deepEqual(sourcesOf(folder, 'in/set/RGB in/set/depth -r -o two'), {
    'x/b.json': 'in/set/RGB/x/b.png with depth',
  });
  assert.match(command(folder, 'detect in/set/RGB -o flat').stderr, /no photos.*--recursive/);
});

test('no list or tree overwrites an input, even with --force', () => {
  const files = { 'in/a.jpg': a.photo, 'in/b.jpg': b.photo, 'in/in/a.png': b.photo };
  const folder = folderWith(files);
  for (const line of [
    'in/a.jpg in/b.jpg -o in --format jpg',
    'in -r -o in',
    'in -r -o in/in',
    'in -r -o .',
  ]) {
    const { status, stderr } = command(folder, `detect ${line} --force`);
    assert.deepEqual([status, /is an input/.test(stderr)], [2, true], line);
  }
  assert.deepEqual(filesIn(folder), Object.keys(files));
});

test('two inputs never write one output, even through a link', () => {
  const folder = folderWith({ 'in/x/a.png': a.photo, 'in/y/a.png': b.photo });
  mkdirSync(`${folder}/out/x`, { recursive: true });
  symlinkSync('x', `${folder}/out/y`);
  const { status, stderr } = command(folder, 'detect in -r -o out --as boxes -j 1 --force');
  assert.deepEqual([status, /another result there/.test(stderr)], [1, true]);
  assert.equal(JSON.parse(readFileSync(`${folder}/out/x/a.json`)).image, 'in/x/a.png');
});

test('a bad format, colour, quality or margin is told once', () => {
  const folder = folderWith({ 'in/a.png': a.photo, 'in/b.png': b.photo });
  for (const [line, message] of [
    ['in -o out --format gif', /png or jpg or webp, not gif/],
    ['in/a.png -o x.png --format webp', /output's name/],
    ['in -o out --as labels --format jpg', /written as png/],
    ['in -o out --quality 80', /for jpg and webp/],
    ['in -o out --format jpg --quality 0.8', /1 to 100/],
    ['in -o out --as cutout --background reddish', /such as f0ece4/],
    ['in -o out --as cutout --trim 20px', /such as 0\.1 or 10%/],
    ['in -o out --as cutout --size 99999x99999 -j 1', /size/],
    ['in -o out --trim', /--as cutout/],
    ['in -o x.webp', /must name a folder/],
    ['in -o -', /only --as boxes/],
  ]) {
    const { status, stderr } = command(folder, `detect ${line}`);
    assert.deepEqual([status, stderr.split('\n').length], [2, 2], line);
    assert.match(stderr, message);
  }
});
