import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { detect, evaluate, readMask, refine } from 'rgbd-saliency';
import { ballFiles, command, folderWith } from '../support/command.mjs';

const [a, b] = [await ballFiles({ x: 0.4 }), await ballFiles({ x: 0.6 })];
const set = {
  'Rgb/a.jpg': a.photo,
  'Rgb/b.png': b.photo,
  'Depth/a_Depth.png': a.depth,
  'Depth/B.bmp': b.depth,
  'gt/a.png': a.mask,
  'gt/b.png': b.mask,
  'gt/.DS_Store': 'clutter',
  'gt/Thumbs.db': 'clutter',
};

async function scoresOf(depthOf, options) {
  const pair = async (files) => ({
    saliency: await detect(files.photo, depthOf(files), options),
    mask: files.mask,
  });
  const scores = await evaluate(await Promise.all([a, b].map(pair)));
  delete scores.curves;
  return { name: 'pixel-fusion', ...scores };
}

test('scores a method as the library does, whatever the case, extension or suffix', async () => {
  const { status, stdout, stderr } = command(folderWith(set), 'eval . --json --jobs 2 --propagate');
  assert.deepEqual({ status, stderr }, { status: 0, stderr: '' });
  const expected = await scoresOf(({ depth }) => depth, { propagate: true });
  assert.deepEqual(JSON.parse(stdout), { ...expected, name: 'pixel-fusion + LP' });
});

test('scores colour alone when asked to, or when there is no depth folder', async () => {
  const expected = await scoresOf(() => null);
  const withoutDepth = Object.entries(set).filter(([name]) => !name.startsWith('Depth'));
  for (const [files, line] of [
    [set, 'eval . --json -j 1 --color-only'],
    [Object.fromEntries(withoutDepth), 'eval . --json -j 1'],
  ]) {
    assert.deepEqual(JSON.parse(command(folderWith(files), line).stdout), expected);
  }
});

test('--propagate refines the maps that --maps names', async () => {
  const folder = folderWith({ ...set, 'maps/a.png': b.mask, 'maps/b.png': a.mask });
  const rowsOf = (more) =>
    JSON.parse(command(folder, `eval . --maps maps --json --each${more}`).stdout);
  const saliency = await refine(await readMask(b.mask), a.photo, a.depth);
  const { S } = await evaluate([{ saliency, mask: a.mask }]);
  assert.equal(rowsOf(' --propagate')[0].S, S);
  assert.notEqual(rowsOf('')[0].S, S);
});

test('names files without a partner, and scores the rest', () => {
  const folder = folderWith({ ...set, 'maps/a.png': a.mask, 'maps/stray.png': a.mask });
  const { status, stdout, stderr } = command(folder, 'eval . --maps maps -j 1');
  assert.equal(status, 1);
  assert.match(stderr, /b\.png: It has no map/);
  assert.match(stderr, /stray\.png: Not scored/);
  assert.match(stdout, /^name +count +S +MAE.*\nmaps +1 +1\.0000 +0\.0000/);
});

test('does not guess between two partners', () => {
  const folder = folderWith({ ...set, 'Depth/a.npy': a.depth });
  assert.match(command(folder, 'eval . -j 1').stderr, /could be ".*a\.npy" or ".*a_Depth\.png"/);
});

test('names stay text in spreadsheets, plots and terminals', () => {
  const [picture, maps] = ['=1+1,"x"\x1b[2J.png', '@<b>&'];
  const folder = folderWith({ [`GT/${picture}`]: a.mask, [`${maps}/${picture}`]: b.mask });
  const { stdout } = command(folder, 'eval . --each --csv --curves c.svg --maps', maps);
  assert.ok(stdout.includes(`\n'@<b>&,"'=1+1,""x""\\u001b[2J.png",1,`), stdout);
  const plot = readFileSync(`${folder}/c.svg`, 'utf8');
  assert.ok(plot.includes('>@&#60;b&#62;&#38;</text>'));
  assert.equal(plot.match(/<polyline/g).length, 2);
  assert.ok(!command(folder, 'eval . --each --maps', maps).stdout.includes('\x1b'));
});

test('a fault in the command is told once, with status 2', () => {
  const folder = folderWith(set);
  for (const [line, message] of [
    ['eval . -j 1 --method best', /best.*pixel-fusion/],
    ['eval gt', /no folder named GT/],
    ['eval . --curves gt/a.png', /\.svg or \.csv/],
    ['eval . --jobs 0', /whole number/],
    ['eval . --maps gt --without grabCut', /for a method/],
    ['eval . --maps A=gt --maps A=Rgb', /Two rows would be named "A"/],
    ['eval . --maps A=nowhere', /"nowhere" is not a folder/],
    ['eval . .', /named twice/],
    ['eval . --csv --latex', /one of --csv and --latex/],
    ['eval . --each --markdown', /--each is for/],
    ['eval . --scores S,IoU', /maxF.*not "IoU"/],
    ['eval . --fast', /--fast/],
    ['score .', /not a command/],
  ]) {
    const { status, stdout, stderr } = command(folder, line);
    assert.deepEqual([status, stdout, stderr.split('\n').length], [2, '', 2], line);
    assert.match(stderr, message);
  }
});
