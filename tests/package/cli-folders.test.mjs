// Folders as cameras, tools and data sets leave them.
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { toPng } from 'rgbd-saliency';
import { command, folderWith } from '../support/command.mjs';
import { draw, fixture, sample as samplePath } from '../support/inputs.mjs';
import { seededRandom } from '../support/scenes.mjs';

const sample = (name) => readFileSync(samplePath(name));
const [jpeg, png] = [fixture('photo.jpg'), fixture('photo.png')];
const [millimetres, metres] = [fixture('depth.png'), fixture('depth.npy')];

/** The format of the depth behind each output, and the files that were passed over. */
function run(files, options = '') {
  const entries = Object.entries(files).map(([name, content]) => [`in/${name}`, content]);
  const folder = folderWith(Object.fromEntries(entries));
  const { status, stdout, stderr } = command(folder, `detect in -o out --as boxes -j 1${options}`);
  const outputs = existsSync(`${folder}/out`) ? readdirSync(`${folder}/out`) : [];
  const formatOf = (name) =>
    JSON.parse(readFileSync(`${folder}/out/${name}`)).depth?.format ?? null;
  const depths = Object.fromEntries(outputs.map((name) => [name.slice(0, -5), formatOf(name)]));
  const passedOver = [...stderr.matchAll(/in\/(.*): Passed over/g)].map(([, name]) => name).sort();
  return { status, stdout, stderr, depths, passedOver };
}

test('pairs the names that tools give', () => {
  const { status, stdout, stderr, depths } = run({
    'color.png': png,
    'depth.png': millimetres,
    'rgb_1.jpg': jpeg,
    'depth_1.npy': metres,
    'color_10.png': png,
    'depth_10.png': millimetres,
    'cam-RGB-2.jpg': jpeg,
    'cam-Depth-2.npy': metres,
    'image3.jpg': jpeg,
    'depth3.png': millimetres,
    'IMG_4.jpg': jpeg,
    'IMG_4_disparity.npy': metres,
    'a.jpg': jpeg,
    'a.png': millimetres,
    'b.png': png,
    'b.npy': metres,
    'display.jpg': jpeg,
  });
  assert.deepEqual([status, stderr.replaceAll(/.*doubtful.*\n/gi, '')], [0, '']);
  assert.match(stdout, /^9 photos done, 8 with depth\.\nMean confidence 0\.\d\d\.\n$/);
  assert.deepEqual(depths, {
    color: 'png',
    rgb_1: 'npy',
    color_10: 'png',
    'cam-RGB-2': 'npy',
    image3: 'png',
    IMG_4: 'npy',
    a: 'png',
    b: 'npy',
    display: null,
  });
});

test('finds the folders of photos and of depth', () => {
  for (const [photos, depth] of [
    ['', 'depths/'],
    ['rgb/', 'depths/'],
    ['color/', 'Depth_Maps/'],
    ['images/', 'depth/'],
  ]) {
    const { depths } = run({ [`${photos}1.jpg`]: jpeg, [`${depth}1.png`]: millimetres });
    assert.deepEqual(depths, { 1: 'png' }, photos + depth);
  }
  assert.deepEqual(run({ '1.jpg': jpeg, 'images/2.jpg': jpeg }).depths, { 1: null });
});

test('a raw copy beside a picture is no second partner', () => {
  const files = { '1_Color.png': png, '1_Depth.png': millimetres, '1_Depth.raw': 'bare values' };
  const { status, depths, passedOver } = run(files);
  assert.deepEqual([status, depths, passedOver], [0, { '1_Color': 'png' }, ['1_Depth.raw']]);
});

test('never runs a depth map as a photo, and names what it passes over', () => {
  const strays = {
    'duck-mask.png': sample('duck-mask.png'),
    'lost_depth.png': fixture('gray.png'),
    'x.png': sample('duck-depth.png'),
    'y.npy': metres,
    'z.jpg': fixture('magma.jpg'),
  };
  const files = { ...strays, 'depth-of-field.jpg': jpeg, 'face_mask.jpg': sample('astronaut.jpg') };
  for (const options of ['', ' --color-only']) {
    const { status, depths, passedOver } = run(files, options);
    assert.deepEqual([status, depths], [0, { 'depth-of-field': null, face_mask: null }]);
    assert.deepEqual(passedOver, Object.keys(strays));
  }
  const { status, stderr } = run(strays);
  assert.equal(status, 2);
  assert.match(stderr, /holds no photos/);
});

test('a grey picture in a folder named depth is depth, however rough', async () => {
  const random = seededRandom(1);
  const rough = await toPng(draw(Float32Array, 64, 48, () => random()));
  const folder = folderWith({ 'depth/a.png': rough, 'scans/a.png': rough });
  assert.match(command(folder, 'detect depth -o out').stderr, /holds no photos/);
  assert.equal(command(folder, 'detect scans -o out').status, 0);
});

test('its own map beside a photo is not taken for depth', () => {
  const folder = folderWith({ 'in/a.jpg': sample('duck.jpg') });
  command(folder, 'detect in/a.jpg -o in');
  const { stdout, stderr } = command(folder, 'detect in -o out');
  assert.match(stdout, /^1 photo done, 0 with depth\.\nMean confidence 0\.\d\d\.\n$/);
  assert.match(stderr, /a\.png: Passed over: it is an earlier output/);
});

test('a photo is read from its file once, whatever is made of it', () => {
  const counter = `
    const fs = require('node:fs/promises');
    const { readFile } = fs;
    fs.readFile = (file, ...rest) => (console.log(String(file)), readFile(file, ...rest));`;
  const files = { 'in/a.jpg': jpeg, 'in/b.jpg': jpeg, 'in/b_depth.png': millimetres };
  const folder = folderWith({ ...files, 'count.cjs': counter });
  process.env.NODE_OPTIONS = '--require ./count.cjs';
  const { stdout } = command(folder, 'detect in -o out --as cutout -j 1');
  delete process.env.NODE_OPTIONS;
  assert.deepEqual(stdout.match(/in\/.*\.jpg/g), ['in/a.jpg', 'in/b.jpg']);
});
