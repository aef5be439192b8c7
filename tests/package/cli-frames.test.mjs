// Objects with their distances, frame after frame.
import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { test } from 'node:test';
import { detect, objects, readDepth, toPng } from 'rgbd-saliency';
import { withCore } from '../../wasm/dist/runtime/core.js';
import { command, folderWith, succeed } from '../support/command.mjs';
import { ballScene } from '../support/scenes.mjs';

/** A 16-bit PGM file. */
function toPgm({ width, height, data }) {
  const samples = Buffer.from(data.slice().buffer).swap16();
  return Buffer.concat([Buffer.from(`P5 ${width} ${height} 65535\n`), samples]);
}

const frames = [];
const files = {};
for (const [index, name] of ['f2', 'f9', 'f10'].entries()) {
  const { image, depth } = ballScene({ x: 0.4 + 0.02 * index, seed: index + 1 });
  frames.push({ photo: await toPng(image), depth: toPgm(depth) });
  files[`in/rgb/${name}.png`] = frames[index].photo;
  files[`in/depth/${name}.pgm`] = frames[index].depth;
}

function linesOf(folder, line) {
  const { stdout } = succeed(folder, `detect ${line} -o - --as boxes`);
  return stdout.trimEnd().split('\n').map(JSON.parse);
}

test('streams a folder as JSON lines in natural order, with distances and positions', () => {
  const lines = linesOf(folderWith(files), 'in -j 2 --camera 200,200,79.5,59.5');
  assert.deepEqual(
    lines.map(({ image }) => image),
    ['in/rgb/f2.png', 'in/rgb/f9.png', 'in/rgb/f10.png'],
  );
  // Half of the ball is nearer than 1275, and its centre is 16 pixels left of the middle.
  const [{ id, distance, position, mask }] = lines[0].objects;
  assert.deepEqual([id, mask], [1, undefined]);
  assert.ok(Math.abs(distance - 1275) < 15, `${distance}`);
  assert.ok(Math.hypot(position.x + (16 * 1275) / 200, position.y) < 15, JSON.stringify(position));
});

test('--sequence hands each frame on to the next, and starts anew in each folder', async () => {
  const expected = [];
  let [map, found] = [];
  for (const { photo, depth } of frames) {
    map = await detect(photo, depth, { previous: map });
    found = await objects(map, { depth, previous: found });
    expected.push([map.confidence, found]);
  }
  const again = { 'in/z/a.png': frames[0].photo, 'in/z/a_depth.pgm': frames[0].depth };
  const folder = folderWith({ ...files, ...again });
  const resultsOf = (line) => linesOf(folder, line).map((one) => [one.confidence, one.objects]);
  assert.deepEqual(resultsOf('in -r -j 2 --sequence'), [...expected, expected[0]]);
  assert.notDeepEqual(resultsOf('in -j 1'), expected);
});

test('an interrupted sequence ends as a whole one does', () => {
  const folder = folderWith(files);
  succeed(folder, 'detect in -o out --sequence');
  const whole = readFileSync(`${folder}/out/f10.png`);
  rmSync(`${folder}/out/f10.png`);
  const { stdout } = succeed(folder, 'detect in -o out --sequence --skip-existing');
  assert.match(stdout, /^1 photo done, 1 with depth; 2 skipped/);
  assert.deepEqual(readFileSync(`${folder}/out/f10.png`), whole);
});

test('labels show the objects that boxes list', async () => {
  const folder = folderWith(files);
  const pair = 'detect in/rgb/f2.png in/depth/f2.pgm';
  succeed(folder, `${pair} -o labels.png --as labels`);
  const listed = JSON.parse(succeed(folder, `${pair} -o - --as boxes`).stdout).objects;
  const { data } = await readDepth(`${folder}/labels.png`, { holes: [] });
  assert.ok(listed.length > 0);
  for (const { id, area } of listed) assert.equal(data.filter((v) => v === id).length, area);
});

test('labels take 16 bits for a number above 255', async () => {
  const box = { x: 1, y: 1, width: 2, height: 1 };
  for (const [id, bitDepth] of [
    [255, 8],
    [258, 16],
  ]) {
    const list = [
      { id: 7, box: { ...box, x: 0 }, mask: Uint8Array.of(255, 255) },
      { id, box, mask: Uint8Array.of(0, 255) },
    ];
    const file = await withCore(({ core }) => core.labelsToPng(list, 3, 2));
    const found = await readDepth(file, { holes: [] });
    assert.deepEqual([found.bitDepth, ...found.data], [bitDepth, 0, 0, 0, 7, 7, id]);
  }
});

test('a camera that cannot be used is a clear error', () => {
  const folder = folderWith(files);
  for (const [line, status, message] of [
    ['in --camera 525,525', 2, /FX,FY,CX,CY/],
    ['in --camera 0,0,80,60', 2, /focal lengths/],
    ['in --camera 9,9,80,60 --color-only', 2, /needs depth/],
    ['in/rgb/f2.png --camera 9,9,80,60', 1, /f2\.png: .*no depth/],
  ]) {
    const result = command(folder, `detect ${line} -o - --as boxes`);
    assert.deepEqual([result.status, result.stdout], [status, ''], line);
    assert.match(result.stderr, message);
  }
});
