// A researcher's own maps, on the way to a paper's tables.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { evaluate, methods, toPng } from 'rgbd-saliency';
import { ballFiles, command, folderWith, succeed } from '../support/command.mjs';
import { draw } from '../support/inputs.mjs';

const [a, b] = [await ballFiles({ x: 0.4 }), await ballFiles({ x: 0.6 })];
const masks = { 'GT/a.png': a.mask, 'GT/b.png': b.mask };
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, file]) => [`${folder}/${name}`, file]));
const gray = (width, height, level) =>
  toPng(draw(Float32Array, width, height, (x, y) => level(x, y) / 255));

const run = (folder, line) => succeed(folder, `${line} -j 1`);
const jsonOf = (folder, line) => JSON.parse(run(folder, `${line} --json`).stdout);

test('maps take the name that they are given, unless the whole is a path', () => {
  const [right, wrong] = [
    { 'a.png': a.mask, 'b.png': b.mask },
    { 'a.png': b.mask, 'b.png': a.mask },
  ];
  const folder = folderWith({ ...masks, ...under('lr=3', right), ...under('3', wrong) });
  const rows = jsonOf(folder, 'eval . --maps lr=3 --maps Net=3 --maps Best=lr=3 --curves c.svg');
  const found = rows.map(({ name, MAE }) => `${name} ${MAE === 0}`);
  assert.deepEqual(found, ['lr=3 true', 'Net false', 'Best true']);
  assert.match(readFileSync(`${folder}/c.svg`, 'utf8'), />Net<\/text>/);
});

test('a map of another size is interpolated to its mask, and the command says so', async () => {
  const mask = await gray(8, 3, (x) => 255 * (x >= 4));
  const folder = folderWith({ 'GT/a.png': mask, 'm/a.png': await gray(2, 2, (x) => 240 * x) });
  const byHand = await gray(8, 3, (x) => [0, 0, 30, 90, 150, 210, 240, 240][x]);
  const { S, MAE } = await evaluate([{ saliency: byHand, mask }]);
  const { stdout, stderr } = run(folder, 'eval . --maps Net=m --json --scores s,MAE');
  assert.deepEqual(JSON.parse(stdout), { name: 'Net', count: 1, S, MAE });
  assert.match(stderr, /^.*Net: 1 map was resized to its mask\.\n$/);
});

test("pairs the names that networks give, but doesn't choose among their side outputs", () => {
  const named = (...patterns) =>
    patterns.flatMap((pattern) => [
      [`m/${pattern.replace('*', '1_left')}.png`, a.mask],
      [`m/${pattern.replace('*', '11_left')}.png`, b.mask],
    ]);
  const folderOf = (...patterns) =>
    folderWith({
      'GT/1_left.png': a.mask,
      'GT/11_left.png': b.mask,
      ...Object.fromEntries(named(...patterns)),
    });
  for (const patterns of [['*_sal_fuse', '*_edge'], ['*.jpg'], ['MyNet-*_epoch_40']]) {
    const { count, MAE } = jsonOf(folderOf(...patterns), 'eval . --maps m');
    assert.deepEqual([count, MAE], [2, 0], patterns[0]);
  }
  const { status, stderr } = command(folderOf('*_d1', '*_d2'), 'eval . --maps m');
  assert.equal(status, 2);
  assert.match(stderr, /could be "\*_d1" or "\*_d2"/);
});

const twoSets = {
  'One/test/GT/1.png': a.mask,
  'Two/test/GT/1.png': b.mask,
  'left/one/1.png': a.mask,
  'left/two/1.png': a.mask,
  'right/Two/1.png': b.mask,
};
const bothModels = 'eval One/test Two/test --maps L=left --maps R=right';

test('scores several data sets, each on its own maps', () => {
  const folder = folderWith(twoSets);
  const { stdout, stderr } = run(folder, `${bothModels} --json --curves c.csv`);
  const found = JSON.parse(stdout).map(({ dataset, name, MAE }) => [dataset, name, MAE === 0]);
  assert.deepEqual(found.map(String), ['One,L,true', 'Two,L,false', 'Two,R,true']);
  assert.match(stderr, /no folder named One, so R is not scored on it/);
  assert.match(readFileSync(`${folder}/c.csv`, 'utf8'), /^dataset,name,threshold,.*\nOne,L,0,/);
  run(folder, `${bothModels} --curves c.csv`);

  const mixedUp = command(folder, 'eval One/test Two/test --maps left/one');
  assert.match(mixedUp.stderr, /share names, so "left\/one" needs a folder for each: One, Two/);
  const flat = folderWith({ 'A/GT/a.png': a.mask, 'B/GT/b.png': b.mask, ...masks });
  assert.equal(run(flat, 'eval A B --maps GT').stderr, '');
});

test('marks the best of each column in Markdown and LaTeX', () => {
  const folder = folderWith(twoSets);
  const print = (format) =>
    run(folder, `${bothModels} --scores S,MAE --${format}`)
      .stdout.replaceAll(/0\.\d[1-9]\d/g, 'worse')
      .split('\n');
  assert.deepEqual(print('markdown'), [
    '| Method | One S ↑ | One MAE ↓ | Two S ↑ | Two MAE ↓ |',
    '| --- | ---: | ---: | ---: | ---: |',
    '| L | **1.000** | **0.000** | worse | worse |',
    '| R | – | – | **1.000** | **0.000** |',
    '',
  ]);
  const heads = String.raw`S $\uparrow$ & MAE $\downarrow$`;
  assert.deepEqual(
    print('latex').filter((line) => line !== '\\hline'),
    [
      String.raw`\begin{tabular}{l cc cc}`,
      String.raw` & \multicolumn{2}{c}{One} & \multicolumn{2}{c}{Two} \\`,
      String.raw`Method & ${heads} & ${heads} \\`,
      String.raw`L & \textbf{1.000} & \textbf{0.000} & worse & worse \\`,
      String.raw`R & -- & -- & \textbf{1.000} & \textbf{0.000} \\`,
      String.raw`\end{tabular}`,
      '',
    ],
  );
});

test('a name stays text in Markdown and LaTeX', () => {
  const folder = folderWith(masks);
  const maps = String.raw`[a_b]|\input{x}<&50%=GT`;
  const print = (format) => command(folder, `eval . -j 1 --${format} --maps`, maps).stdout;
  assert.ok(print('markdown').includes(String.raw`| \[a\_b\]\|\\input{x}\<\&50% |`));
  const latex = String.raw`{[}a\_b]\textbar{}\textbackslash{}input\{x\}\textless{}\&50\% &`;
  assert.ok(print('latex').includes(latex));
});

test('experiments takes in the maps, and each name means what it does in eval', async () => {
  const square = await ballFiles({ width: 88, height: 88, x: 0.45 });
  const folder = folderWith({
    'set/RGB/a.png': a.photo,
    'set/depth/a.png': a.depth,
    'set/GT/a.png': a.mask,
    'maps/a_sal_fuse.png': square.mask,
  });
  const { stdout, stderr } = run(folder, 'experiments set -o out --maps Net=maps');
  assert.match(stderr, /^.*Net: 1 map was resized to its mask\.\n$/);
  assert.match(stdout, /^sophisticated cnn \+ LP( +\d\.\d{4}){6}$/m);
  assert.equal(stdout.match(/^Net \+ LP /gm).length, 3);
  for (const { name } of await methods()) assert.ok(stdout.includes(`\n${name}  `), name);
  assert.equal(
    stdout
      .match(/^[\w+-]+(?= +\d)/gm)
      .slice(0, 9)
      .join(' '),
    's-cnn bsca mb+ legs lmh acsd gp lbe deep-fusion',
  );
  assert.equal(readdirSync(`${folder}/out`).filter((name) => /svg$/.test(name)).length, 5);
  assert.match(readFileSync(`${folder}/out/methods.svg`, 'utf8'), />Net<\/text>/);

  const [heads, ...rows] = readFileSync(`${folder}/out/scores.csv`, 'utf8')
    .split('\n')
    .map((line) => line.split(','));
  const scoreOf = (row) => Number(rows.find(([name]) => name === row)[heads.indexOf('S')]);
  for (const [row, options] of Object.entries({
    'deep-fusion': '-m deep-fusion',
    'deep-fusion without LP': '-m deep-fusion --no-propagate',
    'lbe with priors': '-m lbe --without grabCut',
    Net: '--maps Net=maps',
    'Net + LP': '--maps Net=maps --propagate',
  })) {
    const { name, S } = jsonOf(folder, `eval set ${options}`);
    assert.deepEqual([name, S], [row.replace(' with priors', ''), scoreOf(row)]);
  }
  assert.notEqual(scoreOf('Net'), scoreOf('Net + LP'));

  const again = run(folder, 'experiments set -o out --markdown');
  assert.match(again.stdout, /^### Methods\n\n\| Method \| precision ↑ /);
  assert.match(command(folder, 'experiments set --maps lbe=maps').stderr, /named "lbe"/);
});
