// The large network: its download, and choosing an object with it.
import assert from 'node:assert/strict';
import { stat } from 'node:fs/promises';
import { test } from 'node:test';
import { toPng } from 'rgbd-saliency';
import { seededRandom } from '../support/scenes.mjs';
import { drop, eventually, expectSlots, press, settle, usePage } from '../support/site.mjs';

const { open, fileOf } = await usePage();

const large = /(dinov2-small|semantic-fusion)[\w-]*\.safetensors/;
const codeOf = (page) => page.locator('code').innerText();

test('one step gives the best result, which is remembered, and the quick one still comes first', async (t) => {
  const { page, requests } = await open(t, '#sample=duck');
  assert.ok(!requests.some((url) => large.test(url)));
  const sizes = await Promise.all(
    ['dinov2-small', 'semantic-fusion'].map((name) =>
      stat(new URL(`../../weights/${name}.safetensors`, import.meta.url)),
    ),
  );
  await press(page, `Get the best result, ${Math.round((sizes[0].size + sizes[1].size) / 1e6)} MB`);
  assert.match(await codeOf(page), /semantic-fusion/);

  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.context().route(/dinov2/, (route) => held.then(() => route.continue()));
  await page.goto(`${page.url().split('#')[0]}?again`);
  await page.getByText(/Loading: [1-9][\d.]+ of \d+ MB/).waitFor();
  await page.getByRole('img', { name: /dark except/ }).waitFor();
  assert.doesNotMatch(await codeOf(page), /semantic-fusion/);
  release();
  await page.locator('code', { hasText: 'semantic-fusion' }).waitFor();
});

test('it is suggested when the quick result is unsure, and a failed download can be retried', async (t) => {
  const { page } = await open(t, '', { mayFailToLoad: true });
  const random = seededRandom(1);
  const data = Uint8Array.from({ length: 4 * 160 * 120 }, (_, i) =>
    i % 4 === 3 ? 255 : 255 * random(),
  );
  await drop(page, [await fileOf('noise.png', toPng({ width: 160, height: 120, data }))]);
  await expectSlots(page, 'noise.png');
  await page.getByText('The larger network may do better').waitFor();

  await page.context().route(large, (route) => route.abort());
  await page.getByRole('button', { name: /^Get the best/ }).click();
  await page.getByRole('alert').getByText('Check the connection').waitFor();
  await page.context().unroute(large);
  await press(page, 'Retry');
  assert.match(await codeOf(page), /semantic-fusion/);
});

test('taps, a box and Undo choose the object, by pointer and by keys', async (t) => {
  const { page } = await open(t, '#sample=duck&view=saliency');
  await page.getByRole('button', { name: /^Choose the object/ }).click();
  await settle(page);
  const surface = page.getByRole('application');
  const zoom = (await surface.boundingBox()).width / 960;
  const marks = () =>
    surface
      .locator('.keep, .drop, .box')
      .evaluateAll((all) => all.map((each) => each.className).join());
  const expectMarks = async (expected) => {
    await eventually(marks, expected);
    await settle(page);
  };
  const isLit = (x, y) =>
    page
      .locator('.viewer .drawn canvas')
      .evaluate(
        (canvas, at) => canvas.getContext('2d').getImageData(...at, 1, 1).data[0] > 60,
        [x, y],
      );
  const tap = (x, y) => surface.click({ position: { x: zoom * x, y: zoom * y } });

  await tap(680, 460);
  await tap(100, 100);
  await expectMarks('keep,keep');
  assert.deepEqual([await isLit(680, 460), await isLit(100, 100)], [true, true]);
  await tap(690, 470);
  await expectMarks('keep,keep,drop');
  await page.waitForURL(/marks=keep6\d\d\.4\d\d_keep\d+\.\d+_drop/);
  await press(page, 'Undo');
  await expectMarks('keep,keep');
  await press(page, 'Start again');
  await expectMarks('');
  assert.equal(await page.evaluate(() => document.activeElement.textContent), 'Start again');

  await surface.dragTo(surface, {
    sourcePosition: { x: 20, y: 20 },
    targetPosition: { x: zoom * 300, y: zoom * 300 },
  });
  await expectMarks('box');
  assert.equal(await isLit(680, 460), false);

  for (const key of [
    'Backspace',
    'ArrowRight',
    'Enter',
    'Shift+ArrowRight',
    'Shift+ArrowRight',
    'Shift+ArrowDown',
    'Space',
  ]) {
    await surface.press(key);
  }
  await expectMarks('keep,box');
  assert.match(
    await codeOf(page),
    /box: { x: 32\d, y: \d+, width: 49, height: 25 }, points: \[{ x: 32\d/,
  );
  await surface.press('Escape');
  await surface.waitFor({ state: 'detached' });

  await press(page, 'Aloe');
  assert.doesNotMatch(await codeOf(page), /points/);
});
