import assert from 'node:assert/strict';
import { copyFile, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { detect, readImage, toPng } from 'rgbd-saliency';
import { launchChromium } from '../support/browser.mjs';
import { ballScene } from '../support/scenes.mjs';
import { buildSite, choose, drop, sample, save, settle, visit } from '../support/site.mjs';

const site = await buildSite();
const server = await site.serve();
const browser = await launchChromium(['--use-fake-device-for-media-stream']);
const folder = await mkdtemp(path.join(tmpdir(), 'files-'));
after(async () => {
  await browser.close();
  server.close();
  await Promise.all([site.remove(), rm(folder, { recursive: true })]);
});

const [photo, depth] = [sample('motorcycle.jpg'), sample('motorcycle-depth.png')];

async function fileOf(name, bytes) {
  await writeFile(path.join(folder, name), bytes);
  return path.join(folder, name);
}

/** Waits until the page shows these as its photo and its depth. */
async function expectOpen(page, ...names) {
  await page.waitForFunction(
    (expected) =>
      [...document.querySelectorAll('.file strong')].map((each) => each.textContent).join() ===
      expected,
    names.join(),
  );
  await settle(page);
}

/** The saved map must be Node's, to within the rounding of a level. */
async function assertSavesMap(page, expected) {
  await choose(page, 'Saliency');
  const { width, height, data } = await readImage((await save(page)).bytes);
  assert.deepEqual([width, height], [expected.width, expected.height]);
  assert.ok(expected.data.some((value) => value > 0.5));
  assert.ok(expected.data.every((value, i) => Math.abs(255 * value - data[4 * i]) < 1.5));
}

test('it opens on a result, within the download budget', async (t) => {
  const { page, requests } = await visit(t, browser, server.url);
  await page.getByRole('img', { name: /dark except where it stands out/ }).waitFor();
  assert.match(await page.locator('.methods').innerText(), /\d+ ms/);

  const files = [...new Set(requests)].map((url) => url.slice(server.url.length) || 'index.html');
  assert.ok(files.some((file) => file.includes('pixel-fusion')));
  assert.deepEqual(
    files.filter((file) => /deep-fusion|walk|compare|heif/.test(file)),
    [],
  );
  let total = 0;
  for (const file of files) total += gzipSync(await readFile(path.join(site.folder, file))).length;
  t.diagnostic(`${total} bytes gzipped up to the first result`);
  assert.ok(total <= 3.5e6);
});

test("a dropped pair, depth first, gives Node's maps", async (t) => {
  const { page } = await visit(t, browser, server.url);
  await drop(page, [depth, photo]);
  await expectOpen(page, 'motorcycle.jpg', 'motorcycle-depth.png');
  assert.match(await page.locator('.files').innerText(), /16-bit\s+Holes\s+7\.\d%\s+Near is\s+low/);
  await assertSavesMap(page, await detect(photo, depth));

  await choose(page, /^Deep Fusion/);
  await assertSavesMap(page, await detect(photo, depth, { method: 'deep-fusion' }));

  await page.getByRole('button', { name: 'Flip' }).click();
  await assertSavesMap(page, await detect(photo, depth, { method: 'deep-fusion', near: 'high' }));
  assert.match(
    await page.locator('code').innerText(),
    /detect\("motorcycle.jpg", "motorcycle-depth.png", { method: "deep-fusion", near: "high" }\)/,
  );
});

test('files may come one at a time, in either order, dropped, picked or pasted', async (t) => {
  const { page } = await visit(t, browser, `${server.url}#method=lbe`);
  await drop(page, [depth]);
  await page.getByText('Now add its photo').waitFor();
  await page.getByLabel('Open your own').setInputFiles(photo);
  await expectOpen(page, 'motorcycle.jpg', 'motorcycle-depth.png');

  await drop(page, [sample('duck.jpg')]);
  await expectOpen(page, 'duck.jpg');
  assert.ok(await page.getByRole('radio', { name: /^LBE/ }).isDisabled());
  await page.evaluate(
    (bytes) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([Uint8Array.from(bytes)], 'pasted.png'));
      document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    },
    [...(await readFile(sample('duck-depth.png')))],
  );
  await expectOpen(page, 'duck.jpg', 'pasted.png');
  assert.ok(await page.getByRole('radio', { name: /^LBE/ }).isChecked());
});

test('a picture with its depth inside works alone', async (t) => {
  const { page } = await visit(t, browser, server.url);
  const { image, depth: values } = ballScene({ width: 320, height: 240 });
  const data = new Uint8Array(2 * image.data.length);
  values.data.forEach((millimetres, i) => {
    const at = 4 * (i + 320 * Math.floor(i / 320));
    data.set(image.data.subarray(4 * i, 4 * i + 4), at);
    data.fill(255 - millimetres / 14, at + 4 * 320, at + 4 * 320 + 3)[at + 4 * 320 + 3] = 255;
  });
  await drop(page, [await fileOf('both.png', await toPng({ width: 640, height: 240, data }))]);
  await expectOpen(page, 'both.png', 'Inside the photo');
});

test('a black-and-white photo is not taken for depth', async (t) => {
  const { page } = await visit(t, browser, server.url);
  const aloe = await readImage(sample('aloe.jpg'));
  const green = Float32Array.from(
    { length: aloe.data.length / 4 },
    (_, i) => aloe.data[4 * i + 1] / 255,
  );
  const gray = await fileOf('gray.png', await toPng({ ...aloe, data: green }));
  await drop(page, [gray]);
  await expectOpen(page, 'gray.png');
  await drop(page, [sample('aloe-depth.png'), gray]);
  await expectOpen(page, 'gray.png', 'aloe-depth.png');
});

test('a bad file is named, as text, and the last result stays', async (t) => {
  const { page } = await visit(t, browser, `${server.url}#sample=duck`);
  const broken = await fileOf('<b>notes.png', 'not a picture');
  for (const [files, culprit] of [
    [[broken], '<b>notes.png'],
    [[sample('aloe.jpg'), depth], 'motorcycle-depth.png'],
    [[depth, broken], '<b>notes.png'],
    [[photo, sample('coffee.jpg')], 'coffee.jpg'],
    [[photo, depth, sample('aloe.jpg')], 'aloe.jpg'],
  ]) {
    await drop(page, files);
    await page.getByRole('alert').getByText(culprit, { exact: true }).waitFor();
    await expectOpen(page, 'duck.jpg', 'duck-depth.png');
  }

  const odd = path.join(folder, `"); <i>'.jpg`);
  await copyFile(photo, odd);
  await drop(page, [odd]);
  await expectOpen(page, path.basename(odd));
  assert.equal(await page.getByRole('alert').count(), 0);
  assert.ok((await page.locator('code').innerText()).includes(String.raw`detect("\"); <i>'.jpg")`));
});

test('the divide between before and after follows the pointer and the keys', async (t) => {
  const { page } = await visit(t, browser, server.url);
  const { x, y, width } = await page.locator('.wipe').boundingBox();
  const divide = async () => ((await page.locator('.handle').boundingBox()).x - x) / width;
  await page.mouse.move(x + 0.3 * width, y + 40);
  await page.mouse.down();
  await page.mouse.move(x + 0.8 * width, y + 200);
  await page.mouse.up();
  assert.ok(Math.abs((await divide()) - 0.8) < 0.02);
  await page.keyboard.press('Home');
  assert.ok((await divide()) < 0.02);
});

test('the newest request wins', async (t) => {
  const { page } = await visit(t, browser, server.url);
  await drop(page, [photo, depth]);
  for (const name of ['Aloe', 'Coffee', 'Duck']) await page.getByRole('button', { name }).click();
  await expectOpen(page, 'duck.jpg', 'duck-depth.png');
  await page.waitForURL(/#sample=duck$/);
});

test('every view is saved at full size, also when the screen shows less', async (t) => {
  const { page } = await visit(t, browser, server.url);
  const { image, depth: values } = ballScene({ width: 1600, height: 900, x: 0.75 });
  const gray = { ...values, data: Float32Array.from(values.data, (value) => 1 - value / 3500) };
  await drop(page, [
    await fileOf('ball.png', await toPng(image)),
    await fileOf('near.png', await toPng(gray)),
  ]);
  await expectOpen(page, 'ball.png', 'near.png');

  const saved = {};
  for (const view of ['Overlay', 'Cut-out', 'Boxes', 'Thumbnails', 'Implant', 'Depth']) {
    await page.getByRole('radio', { name: view, exact: true }).check();
    const { name, bytes } = await save(page);
    saved[name] = await readImage(bytes);
  }
  const { 'ball-thumbnail.png': thumbnail, ...whole } = saved;
  assert.deepEqual(
    Object.values(whole).map(({ width, height }) => [width, height]),
    Array(5).fill([1600, 900]),
  );
  const pixel = ({ width, data }, x, y) => [...data.subarray(4 * (y * width + x)).slice(0, 4)];
  assert.deepEqual(pixel(saved['ball-cutout.png'], 1200, 450), pixel(image, 1200, 450));
  assert.equal(pixel(saved['ball-cutout.png'], 100, 100)[3], 0);
  assert.ok(pixel(saved['ball-overlay.png'], 100, 100)[1] < 50);
  assert.deepEqual([thumbnail.width, thumbnail.height], [506, 900]);
  assert.ok(pixel(thumbnail, 253, 450)[0] > 200, 'the thumbnail is centred on the ball');

  await choose(page, 'Cut-out');
  await choose(page, 'Yellow');
  assert.deepEqual(pixel(await readImage((await save(page)).bytes), 100, 100), [255, 210, 31, 255]);
});

test('the camera runs live, and is released when it stops', async (t) => {
  const { page } = await visit(t, browser, server.url, { permissions: ['camera'] });
  await page.evaluate(() => {
    const { mediaDevices } = navigator;
    const open = mediaDevices.getUserMedia.bind(mediaDevices);
    mediaDevices.getUserMedia = async (wishes) => (window.stream = await open(wishes));
  });
  await page.getByRole('button', { name: 'Camera' }).click();
  await page.getByText(/[\d.]+ frames a second/).waitFor();
  await page.getByRole('button', { name: 'Stop' }).click();
  await page.waitForFunction(() => !window.stream.active);
});

test('after one visit it works without its server, teaching views too', async (t) => {
  const ownServer = await site.serve();
  t.after(() => ownServer.close());
  const { page } = await visit(t, browser, ownServer.url, { serviceWorkers: 'allow' });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  ownServer.close();
  await page.goto(`${ownServer.url}?again#page=fusion&stage=network&sample=aloe`);
  await page.getByText(/that region \d+ is salient/).waitFor();
});

test('the large network is downloaded only once it is chosen', async (t) => {
  const large = /(dinov2-small|semantic-fusion)[\w-]*\.safetensors/;
  assert.doesNotMatch(await readFile(path.join(site.folder, 'offline.js'), 'utf8'), large);
  const { page, requests } = await visit(t, browser, server.url);
  const loaded = () => requests.filter((url) => large.test(url)).length;
  assert.equal(loaded(), 0);
  await choose(page, /^Semantic fusion/);
  assert.equal(loaded(), 2);
  assert.equal(await page.getByRole('alert').count(), 0);
});
