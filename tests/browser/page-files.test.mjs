// Which file is taken for what, and what Back, Forward and a reload do to it.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { readImage, toPng } from 'rgbd-saliency';
import { ballScene } from '../support/scenes.mjs';
import {
  choose,
  comparedCount,
  drop,
  expectSlots,
  press,
  sample,
  settle,
  usePage,
} from '../support/site.mjs';

const { open, fileOf } = await usePage();

const duck = ['duck.jpg', 'duck-depth.png', 'duck-mask.png'];
const teapot = ['teapot.jpg', 'teapot-depth.png', 'teapot-mask.png'];
const give = (page, ...names) => drop(page, names.map(sample));
const nearEnd = (page) => page.locator('.depth-controls .hint').innerText();

async function grayCopyOf(name) {
  const photo = await readImage(sample(name));
  const data = Float32Array.from(
    { length: photo.data.length / 4 },
    (_, i) => photo.data[4 * i + 1] / 255,
  );
  return fileOf(`gray-${name}.png`, toPng({ ...photo, data }));
}

test('files may come one at a time, in either order, dropped, picked or pasted', async (t) => {
  const { page } = await open(t);
  await give(page, 'motorcycle-depth.png');
  await page.getByText('Now add its photo').waitFor();
  await page.getByLabel('Open your own').setInputFiles(sample('motorcycle.jpg'));
  await expectSlots(page, 'motorcycle.jpg', 'motorcycle-depth.png');

  await give(page, 'duck.jpg');
  await expectSlots(page, 'duck.jpg');
  await page.evaluate(
    (bytes) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([Uint8Array.from(bytes)], 'pasted.png'));
      document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    },
    [...(await readFile(sample('duck-depth.png')))],
  );
  await expectSlots(page, 'duck.jpg', 'pasted.png');
});

test("another scene's depth waits for its own photo, though it has the open one's size", async (t) => {
  const { page } = await open(t, '#sample=coffee');
  await give(page, 'teapot.jpg');
  await expectSlots(page, 'teapot.jpg');
  await give(page, 'duck-depth.png');
  await expectSlots(page, '', 'duck-depth.png');
  await give(page, 'duck.jpg');
  await expectSlots(page, 'duck.jpg', 'duck-depth.png');

  await give(page, 'teapot-depth.png');
  await press(page, 'It belongs to duck.jpg');
  await expectSlots(page, 'duck.jpg', 'teapot-depth.png');
});

test('depth that waited and does not fit is named, and the photo opens', async (t) => {
  const { page } = await open(t);
  await give(page, 'duck-depth.png');
  await give(page, 'astronaut.jpg');
  await expectSlots(page, 'astronaut.jpg');
  await page.getByRole('alert').getByText('duck-depth.png', { exact: true }).waitFor();
});

test('a black-and-white photo is a photo: alone, after another, and beside its depth', async (t) => {
  const { page } = await open(t);
  const [grayTeapot, grayAloe] = [await grayCopyOf('teapot.jpg'), await grayCopyOf('aloe.jpg')];
  await give(page, 'duck.jpg');
  await drop(page, [grayTeapot]);
  await expectSlots(page, 'gray-teapot.jpg.png');
  await drop(page, [sample('aloe-depth.png'), grayAloe]);
  await expectSlots(page, 'gray-aloe.jpg.png', 'aloe-depth.png');
});

test('each slot can be filled, cleared or given another role, and Back undoes it', async (t) => {
  const { page } = await open(t, '#sample=coffee');
  const slot = (name) => page.getByRole('group', { name: `${name} slot` });
  await give(page, ...duck.toReversed());
  await expectSlots(page, ...duck);
  await press(page, 'Clear the depth');
  await expectSlots(page, 'duck.jpg', '', 'duck-mask.png');
  assert.ok(await page.evaluate(() => document.activeElement.closest('.slot') !== null));
  await slot('Mask').getByRole('button', { name: 'Use as depth' }).click();
  await expectSlots(page, 'duck.jpg', 'duck-mask.png');
  await page.goBack();
  await expectSlots(page, 'duck.jpg', '', 'duck-mask.png');
  await page.getByLabel('Add the depth').setInputFiles(sample('teapot-depth.png'));
  await expectSlots(page, 'duck.jpg', 'teapot-depth.png', 'duck-mask.png');
  await press(page, 'Clear the photo');
  await expectSlots(page, '', 'teapot-depth.png', 'duck-mask.png');
});

test('on Compare, a mask dropped anywhere is a mask, and depth does not discard it', async (t) => {
  const { page } = await open(t, '#page=compare&sample=coffee');
  await give(page, 'duck.jpg');
  await give(page, 'duck-mask.png');
  await expectSlots(page, 'duck.jpg', '', 'duck-mask.png');
  await give(page, 'duck-depth.png');
  await expectSlots(page, ...duck);
  assert.equal(await page.locator('tbody tr').count(), comparedCount);
});

test('a picture with its depth inside works alone, and that depth can be refused', async (t) => {
  const { page } = await open(t);
  const { image, depth: values } = ballScene({ width: 320, height: 240 });
  const data = new Uint8Array(2 * image.data.length);
  values.data.forEach((millimetres, i) => {
    const at = 4 * (i + 320 * Math.floor(i / 320));
    data.set(image.data.subarray(4 * i, 4 * i + 4), at);
    data.fill(255 - millimetres / 14, at + 4 * 320, at + 4 * 320 + 3)[at + 4 * 320 + 3] = 255;
  });
  await drop(page, [await fileOf('both.png', toPng({ width: 640, height: 240, data }))]);
  await expectSlots(page, 'both.png', 'Inside the photo');
  await press(page, 'Clear the depth');
  await page.getByText('Photo, 640 × 240').waitFor();
});

test('a bad file is named, as text and in its role, and the last result stays', async (t) => {
  const { page } = await open(t, '#sample=duck');
  const broken = await fileOf('<b>notes.png', 'not a picture');
  const [photo, depth] = [sample('motorcycle.jpg'), sample('motorcycle-depth.png')];
  for (const [files, culprit, place, words] of [
    [[broken], '<b>notes.png'],
    [[sample('aloe.jpg'), depth], 'motorcycle-depth.png'],
    [[depth, broken], '<b>notes.png'],
    [[photo, sample('coffee.jpg')], 'coffee.jpg', 'h1', /second photo/],
    [[broken], '<b>notes.png', '[aria-label="Depth slot"]', /The depth map/],
    [[broken], '<b>notes.png', '[aria-label="Mask slot"]', /The mask/],
  ]) {
    await drop(page, files, place);
    await page.getByRole('alert').getByText(culprit, { exact: true }).waitFor();
    assert.match(await page.getByRole('alert').innerText(), words ?? /./);
    await expectSlots(page, ...duck);
    await press(page, 'Dismiss');
    assert.equal(await page.getByRole('alert').count(), 0);
  }

  const odd = `"); await x <i>'.jpg`;
  await drop(page, [await fileOf(odd, readFile(photo))]);
  await expectSlots(page, odd);
  const code = await page.locator('code').innerText();
  assert.ok(code.includes(String.raw`open("\"); await x <i>'.jpg")`));
  assert.ok(code.includes('import { detect, open, toPng }'));
});

test('the newest request wins', async (t) => {
  const { page } = await open(t);
  await give(page, 'motorcycle.jpg', 'motorcycle-depth.png');
  for (const name of ['Aloe', 'Coffee', 'Duck']) await page.getByRole('button', { name }).click();
  await expectSlots(page, ...duck);
  await page.waitForURL(/#sample=duck$/);
});

test('Back and Forward bring each picture with its own Flip, and a reload says what it drops', async (t) => {
  const { page } = await open(t);
  await press(page, 'Flip');
  await give(page, 'motorcycle.jpg', 'motorcycle-depth.png');
  await expectSlots(page, 'motorcycle.jpg', 'motorcycle-depth.png');
  assert.match(await page.title(), /^Try it: Your picture/);
  await page.goBack();
  await expectSlots(page, ...teapot);
  assert.match(await nearEnd(page), /high \(flipped/);
  assert.match(await page.title(), /^Try it: Hidden teapot/);
  await page.goForward();
  await expectSlots(page, 'motorcycle.jpg', 'motorcycle-depth.png');
  assert.match(await nearEnd(page), /low/);

  await press(page, 'Flip');
  await page.waitForURL(/flipped/);
  await page.reload();
  await page.getByRole('alert').getByText('Open it again').waitFor();
  await expectSlots(page, ...teapot);
  assert.match(await nearEnd(page), /low/);
});

test('quick steps through the history write nothing to it', async (t) => {
  const { page } = await open(t);
  for (const name of ['Duck', 'Aloe', 'Coffee']) await press(page, name);
  const writes = await page.evaluate(async () => {
    let count = 0;
    history.replaceState = history.pushState = () => count++;
    for (const step of [-1, -1, 1, -1, -1]) {
      history.go(step);
      await new Promise((resolve) => addEventListener('popstate', resolve, { once: true }));
      await new Promise((resolve) => setTimeout(resolve, 150));
    }
    await new Promise((resolve) => setTimeout(resolve, 400));
    return count;
  });
  assert.equal(writes, 0);
  await expectSlots(page, ...teapot);
});

test('Flip outlasts Use depth, and a method that stands in can be chosen for good', async (t) => {
  const { page } = await open(t, '#method=lbe');
  const useDepth = page.getByRole('switch', { name: 'Use depth' });
  await press(page, 'Flip');
  await useDepth.uncheck();
  await page.getByText('Quick stands in for LBE').waitFor();
  await choose(page, /^Quick/);
  await useDepth.check();
  await settle(page);
  assert.match(await nearEnd(page), /flipped/);
  assert.ok(await page.getByRole('radio', { name: /^Quick/ }).isChecked());
});
