import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { detect, objects, readImage, toPng } from 'rgbd-saliency';
import { ballScene, pixelAt } from '../support/scenes.mjs';
import {
  choose,
  drop,
  expectSlots,
  press,
  sample,
  save,
  settle,
  usePage,
} from '../support/site.mjs';

const { site, url, open, fileOf } = await usePage(['--use-fake-device-for-media-stream']);

const [photo, depth] = [sample('motorcycle.jpg'), sample('motorcycle-depth.png')];
const saved = async (page) => readImage((await save(page)).bytes);

/** A pair that is larger than the screen shows it. */
const ball = ballScene({ width: 1600, height: 900, x: 0.75 });
const nearness = {
  ...ball.depth,
  data: Float32Array.from(ball.depth.data, (value) => 1 - value / 3500),
};
const ballFiles = [
  await fileOf('ball.png', toPng(ball.image)),
  await fileOf('near.png', toPng(nearness)),
];

async function openBall(t, address, options) {
  const { page } = await open(t, address, options);
  await drop(page, ballFiles);
  await expectSlots(page, 'ball.png', 'near.png');
  return page;
}

/** The saved map must be Node's, to within the rounding of the two builds. */
async function assertSavesMap(page, expected) {
  await choose(page, 'Saliency');
  const { width, height, data } = await saved(page);
  assert.deepEqual([width, height], [expected.width, expected.height]);
  assert.ok(expected.data.some((value) => value > 0.5));
  const error = expected.data.reduce(
    (sum, value, i) => sum + Math.abs(255 * value - data[4 * i]),
    0,
  );
  assert.ok(error / expected.data.length < 0.5);
}

test('it opens on a result, within the download budget', async (t) => {
  const { page, requests } = await open(t);
  await page.getByRole('img', { name: /dark except where it stands out/ }).waitFor();
  assert.match(await page.locator('.methods').innerText(), /\d+ ms/);
  assert.equal(await page.locator('.methods [type=radio]').count(), 4);

  const files = [...new Set(requests)].map((each) => each.slice(url.length) || 'index.html');
  const large = files.filter((file) => /\.(safetensors|wasm)$|heif/.test(file));
  assert.match(large.sort().join(' '), /^assets\/pixel-fusion\S+ assets\/(relaxed|simd128)\S+$/);
  let total = 0;
  for (const file of files) total += gzipSync(await readFile(path.join(site.folder, file))).length;
  t.diagnostic(`${total} bytes gzipped up to the first result`);
  assert.ok(total <= 2.3e6);
});

test("a dropped pair, depth first, gives Node's maps", async (t) => {
  const { page } = await open(t);
  await drop(page, [depth, photo]);
  await expectSlots(page, 'motorcycle.jpg', 'motorcycle-depth.png');
  assert.match(await page.locator('.files').innerText(), /16-bit, 7\.\d% holes/);
  await assertSavesMap(page, await detect(photo, depth));
  await choose(page, /^Deep Fusion/);
  await press(page, 'Flip');
  await assertSavesMap(page, await detect(photo, depth, { method: 'deep-fusion', near: 'high' }));
});

test('the divide between before and after follows the pointer and the keys', async (t) => {
  const { page } = await open(t);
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

test('every view is saved at full size, also when the screen shows less', async (t) => {
  const page = await openBall(t);
  const files = {};
  for (const view of ['Overlay', 'Cut-out', 'Blur', 'Objects', 'Thumbnails', 'Implant', 'Depth']) {
    await page.getByRole('radio', { name: view, exact: true }).check();
    const { name, bytes } = await save(page);
    files[name] = await readImage(bytes);
  }
  const { 'ball-thumbnail.png': thumbnail, ...whole } = files;
  assert.deepEqual(
    Object.values(whole).map(({ width, height }) => [width, height]),
    Array(6).fill([1600, 900]),
  );
  for (const name of ['ball-cutout.png', 'ball-blur.png']) {
    assert.deepEqual(pixelAt(files[name], 1200, 450), pixelAt(ball.image, 1200, 450));
  }
  const grain = (image) =>
    new Set([...Array(50).keys()].map((x) => pixelAt(image, 100 + x, 100)[0])).size;
  assert.ok(grain(files['ball-blur.png']) < grain(ball.image) / 2);
  assert.equal(pixelAt(files['ball-cutout.png'], 100, 100)[3], 0);
  assert.ok(pixelAt(files['ball-overlay.png'], 100, 100)[1] < 50);
  assert.deepEqual([thumbnail.width, thumbnail.height], [506, 900]);
  assert.ok(pixelAt(thumbnail, 253, 450)[0] > 200, 'the thumbnail is centred on the ball');
});

test('a cut-out is trimmed, saved in three formats and copied, and its code writes the same', async (t) => {
  const page = await openBall(t, '#view=cutout', {
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await choose(page, 'Yellow');
  await page.getByRole('switch', { name: 'Trim' }).check();
  const png = await saved(page);
  assert.ok(png.width > 400 && png.width < 600, `${png.width} pixels round a ball of 450`);
  assert.deepEqual(pixelAt(png, 0, 0), [255, 210, 31, 255]);

  const code = await page.locator('code').innerText();
  const program = code.replace(
    'rgbd-saliency',
    new URL('../../wasm/dist/index.js', import.meta.url),
  );
  const cwd = path.dirname(ballFiles[0]);
  execFileSync(process.execPath, [await fileOf('copied.mjs', program)], { cwd });
  const written = await readImage(path.join(cwd, 'ball-cutout.png'));
  assert.ok(Math.abs(written.width - png.width) <= 2);
  assert.deepEqual(pixelAt(written, 0, 0), pixelAt(png, 0, 0));

  for (const [label, name, signature] of [
    ['JPEG', 'ball-cutout.jpg', /^\xff\xd8/],
    ['WebP', 'ball-cutout.webp', /^RIFF....WEBP/s],
  ]) {
    await page.getByLabel('Format').selectOption({ label });
    const file = await save(page);
    assert.equal(file.name, name);
    assert.match(file.bytes.toString('latin1', 0, 12), signature);
    assert.equal((await readImage(file.bytes)).width, png.width);
  }

  await page.locator('.save').getByRole('button', { name: 'Copy' }).click();
  await page.getByRole('button', { name: 'Copied' }).waitFor();
  const copiedWidth = await page.evaluate(async () => {
    const [item] = await navigator.clipboard.read();
    return (await createImageBitmap(await item.getType('image/png'))).width;
  });
  assert.equal(copiedWidth, png.width);
});

test('the magnifier starts on the edge, and follows the pointer and the keys', async (t) => {
  const page = await openBall(t, '#view=cutout');
  const opacities = async () => {
    await settle(page);
    return page.locator('.loupe canvas').evaluate((canvas) => {
      const { width, height } = canvas;
      return [0, height - 1].map(
        (y) => canvas.getContext('2d').getImageData(width >> 1, y, 1, 1).data[3],
      );
    });
  };
  await page.getByRole('switch', { name: 'Magnify' }).check();
  assert.deepEqual(await opacities(), [0, 255]);
  const surface = page.getByRole('application');
  for (let step = 0; step < 3; step++) await surface.press('ArrowDown');
  assert.deepEqual(await opacities(), [255, 255]);
  await surface.hover({ position: { x: 100, y: 200 } });
  assert.deepEqual(await opacities(), [0, 0]);
});

test('saved boxes print the scores of the screen', async (t) => {
  const page = await openBall(t, '#view=boxes&method=lbe');
  const [worker] = page.workers();
  await worker.evaluate(() => {
    self.printed = [];
    OffscreenCanvasRenderingContext2D.prototype.fillText = (text) => self.printed.unshift(text);
  });
  await save(page);
  const shown = await page.locator('.objects button').allInnerTexts();
  assert.ok(shown.length > 0);
  assert.deepEqual(await worker.evaluate(() => self.printed), shown);
});

test('objects show their distances, and a click cuts out one', async (t) => {
  const scenes = [0.25, 0.75].map((x) => ballScene({ width: 320, height: 240, x, radius: 0.2 }));
  const [{ image, depth: values }, right] = scenes;
  right.mask.data.forEach((isBall, i) => {
    if (!isBall) return;
    image.data.set(right.image.data.subarray(4 * i, 4 * i + 4), 4 * i);
    values.data[i] = right.depth.data[i] + 300;
  });
  const pfm = Buffer.concat([
    Buffer.from('Pf\n320 240\n-1\n'),
    ...Array.from({ length: 240 }, (_, row) =>
      Buffer.from(
        Float32Array.from(values.data.subarray(320 * (239 - row), 320 * (240 - row))).buffer,
      ),
    ),
  ]);
  const files = [await fileOf('two.png', toPng(image)), await fileOf('two.pfm', pfm)];
  const { page } = await open(t, '#view=boxes&method=lbe');
  await drop(page, files);
  await expectSlots(page, 'two.png', 'two.pfm');
  assert.equal((await objects(await detect(...files, { method: 'lbe' }))).length, 2);
  await page.getByRole('button', { name: /at 12\d\d$/ }).waitFor();
  await page.getByRole('button', { name: /at 15\d\d$/ }).click();
  const one = await saved(page);
  assert.deepEqual([pixelAt(one, 80, 120)[3], pixelAt(one, 240, 120)[3] > 128], [0, true]);
  await press(page, 'Cut out all');
  assert.ok(pixelAt(await saved(page), 80, 120)[3] > 128);

  // Another map has other objects.
  await choose(page, /^Objects/);
  await page.getByRole('button', { name: /at 15\d\d$/ }).click();
  await page.getByText('Only object').waitFor();
  await page.getByRole('switch', { name: 'Laplacian propagation' }).check();
  await page.getByText('Only object').waitFor({ state: 'detached' });
});

test('an empty cut-out is explained, and so is a clipboard that refuses', async (t) => {
  const { page } = await open(t, '#view=cutout&method=mb%2B&trim=true');
  const blank = {
    width: 64,
    height: 64,
    data: new Uint8Array(4 * 64 * 64).map((_, i) => [90, 140, 200, 255][i % 4]),
  };
  await page.getByLabel('Replace the photo').setInputFiles(await fileOf('blank.png', toPng(blank)));
  await page.getByText('Nothing stands out in this picture').waitFor();
  await settle(page);
  assert.equal(await page.locator('.viewer [role=alert]').count(), 0);

  await page.evaluate(
    () => void (navigator.clipboard.writeText = () => Promise.reject(new Error())),
  );
  await press(page, 'Copy code');
  await page.getByRole('alert').getByText('did not allow copying').waitFor();
});

test('the camera runs live, and is released when it stops', async (t) => {
  const { page } = await open(t, '', { permissions: ['camera'] });
  await page.evaluate(() => {
    const { mediaDevices } = navigator;
    const start = mediaDevices.getUserMedia.bind(mediaDevices);
    mediaDevices.getUserMedia = async (wishes) => (window.stream = await start(wishes));
  });
  await page.getByRole('button', { name: 'Camera' }).click();
  const rate = page.getByText(/[\d.]+ frames a second/);
  await rate.waitFor();
  // A later frame has been through `previous`.
  await rate.filter({ hasNotText: await rate.innerText() }).waitFor();
  await page.getByRole('button', { name: 'Stop' }).click();
  await page.waitForFunction(() => !window.stream.active);
  assert.ok(await page.evaluate(() => document.activeElement !== document.body));
});
