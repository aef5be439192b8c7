import assert from 'node:assert/strict';
import { test } from 'node:test';
import { launchChromium } from '../support/browser.mjs';
import { installExample } from '../support/install.mjs';
import { serve } from '../support/server.mjs';

/** Notes how each frame that the page asks for was asked for, and counts those that it draws. */
function watch() {
  Object.assign(window, { previous: [], drawn: 0 });
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message.name === 'detect')
      window.previous.push(Object.keys(message.args[2].previous ?? {}));
    postMessage.call(this, message, ...rest);
  };
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (...args) {
    window.drawn++;
    putImageData.apply(this, args);
  };
}

test('the webcam example draws frame after frame, and sends the worker no old map', async (t) => {
  const server = await serve(installExample('webcam'));
  t.after(server.close);
  const browser = await launchChromium([
    '--use-fake-device-for-media-stream',
    '--use-fake-ui-for-media-stream',
  ]);
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(180_000);
  await page.addInitScript(watch);
  await page.goto(server.url);
  await page.click('button');
  await page.waitForFunction(() => window.drawn >= 3 || document.querySelector('output').value);
  assert.equal(await page.textContent('output'), '');
  const seen = await page.evaluate(() => {
    const canvas = document.querySelector('canvas');
    const [, green, , alpha] = canvas.getContext('2d').getImageData(630, 400, 1, 1).data;
    return [canvas.width, green > 50, alpha, window.previous.slice(0, 3)];
  });
  // Chromium's made-up camera shows a green ground.
  assert.deepEqual(seen, [640, true, 255, [[], ['state'], ['state']]]);
});
