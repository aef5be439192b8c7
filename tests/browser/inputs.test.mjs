// The readers in Chromium, under a strict content security policy.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { after, test } from 'node:test';
import { readDepth, readImage } from 'rgbd-saliency';
import { launchChromium } from '../support/browser.mjs';
import { fixture, fixtureNames } from '../support/inputs.mjs';
import { root } from '../support/install.mjs';
import { serve } from '../support/server.mjs';

const importMap = JSON.stringify({
  imports: {
    'txml/txml': '/node_modules/txml/dist/txml.mjs',
    'libheif-js/': '/node_modules/libheif-js/',
  },
});
const digest = createHash('sha256').update(importMap).digest('base64');
const policy = `default-src 'self'; script-src 'self' 'wasm-unsafe-eval' 'sha256-${digest}'`;
const server = await serve(root);
const browser = await launchChromium();
after(() => browser.close().finally(server.close));

/** A page beside the fixtures, with the package as the global `api`. */
async function openPage() {
  const page = await browser.newPage();
  const url = `${server.url}tests/fixtures/inputs/page.html`;
  const body = `<script type="importmap">${importMap}</script>`;
  const headers = { 'content-security-policy': policy };
  await page.route(url, (route) => route.fulfill({ contentType: 'text/html', body, headers }));
  await page.goto(url);
  await page.evaluate(async () => (window.api = await import('/wasm/dist/index.js')));
  return page;
}

test('every fixture reads as it does in Node', async () => {
  const page = await openPage();
  for (const name of fixtureNames(/^(?!other)/)) {
    const read = /^(photo|inks|premultiplied)/.test(name) ? readImage : readDepth;
    const expected = await read(fixture(name));
    const actual = await page.evaluate(
      async ([reader, file]) => {
        const { data, ...facts } = await window.api[reader](file);
        return { ...facts, data: data.join() };
      },
      [read.name, name],
    );
    assert.deepEqual(actual, { ...expected, data: expected.data.join() }, name);
  }
});

test('a decoder is fetched only when its format arrives', async () => {
  const page = await openPage();
  const decoders = [];
  page.on('request', (request) =>
    decoders.push(
      ...(request.url().match(/(webp|avif|tiff|exr)\.wasm|libheif-js|txml(?=\/)/) ?? []).slice(
        0,
        1,
      ),
    ),
  );
  await page.evaluate(async () => {
    await window.api.detect('photo.jpg', 'depth.png');
    await window.api.detect('photo-gain-map.jpg');
  });
  assert.deepEqual(decoders, []);
  await page.evaluate(async () => void (await window.api.detect('photo.jpg', 'depth.exr')));
  assert.deepEqual(decoders, ['exr.wasm']);
});

test('a canvas is read as it was at the call, and the worker holds Pictures and skips aborted calls', async () => {
  const page = await openPage();
  const outcome = await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(64, 48);
    const context = canvas.getContext('2d');
    context.fillRect(0, 0, 64, 48);
    const reading = window.api.readImage(canvas);
    context.clearRect(0, 0, 64, 48);

    const replies = [];
    window.Worker = class extends Worker {
      constructor(...values) {
        super(...values);
        this.addEventListener('message', ({ data }) => replies.push(data.code ?? data.kind));
      }
    };
    const { detect, open } = await import('/wasm/dist/worker/index.js');
    const picture = await open('photo.jpg', 'depth.png');
    const controller = new AbortController();
    const first = detect(picture, undefined, { method: 'lbe', propagate: true });
    const queued = detect(picture, undefined, { method: 'lbe', signal: controller.signal });
    const last = detect(picture, null, { method: 'bsca', signal: new AbortController().signal });
    controller.abort();
    picture.close();
    await Promise.allSettled([first, queued, last]);
    return { alpha: (await reading).data[3], replies: replies.sort() };
  });
  assert.deepEqual(outcome, { alpha: 255, replies: ['aborted', 'picture', 'result', 'result'] });
});

test('whatever a canvas can draw is a photo, upright, but never depth', async () => {
  const page = await openPage();
  const { errors, refusals } = await page.evaluate(async () => {
    const { readDepth, readImage } = window.api;
    const { data } = await readImage('photo.png');
    const image = Object.assign(new Image(8, 8), { src: 'photo-turned-6.jpg' });
    const imageData = new ImageData(data, 32);
    const canvas = Object.assign(document.createElement('canvas'), { width: 32, height: 24 });
    canvas.getContext('2d').putImageData(imageData, 0, 0);
    const [bitmap, closed] = await Promise.all([canvas, canvas].map((c) => createImageBitmap(c)));
    closed.close();

    const errors = [];
    for (const source of [
      image,
      imageData,
      canvas,
      bitmap,
      new VideoFrame(canvas, { timestamp: 0 }),
    ]) {
      const pixels = (await readImage(source)).data;
      errors.push(
        data.reduce((sum, value, i) => sum + Math.abs(value - pixels[i]), 0) / data.length,
      );
    }
    const failing = [readDepth(canvas), readImage(closed), readImage(new Image())];
    return {
      errors,
      refusals: await Promise.all(failing.map((call) => call.catch(({ code }) => code))),
    };
  });
  assert.ok(
    errors.every((error) => error < 2),
    `${errors}`,
  );
  assert.deepEqual(refusals, ['invalid-argument', 'unreadable-source', 'unreadable-source']);
});
