// Small screens, fingers, and axe.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import axe from 'axe-core';
import { drop, everyView, goTo, sample, settle, usePage } from '../support/site.mjs';

const { open } = await usePage();

for (const [colorScheme, width] of [
  ['light', 1440],
  ['dark', 375],
]) {
  test(`every view fits ${width} pixels and passes axe, in ${colorScheme}`, async (t) => {
    const { page } = await open(t, '', { colorScheme, viewport: { width, height: 800 } });
    await page.evaluate(axe.source);
    const check = async (view) => {
      await settle(page);
      const found = await page.evaluate(async () => ({
        overflows: document.documentElement.scrollWidth > innerWidth,
        alerts: document.querySelectorAll('[role=alert]').length,
        violations: (await window.axe.run({ resultTypes: ['violations'] })).violations.map(
          ({ id, nodes }) => `${id}: ${nodes[0].html}`,
        ),
      }));
      assert.deepEqual({ view, ...found }, { view, overflows: false, alerts: 0, violations: [] });
    };
    for (const view of [
      ...everyView,
      'page=fusion&sample=coffee&borderCue=false',
      'view=cutout&sample=coffee',
    ]) {
      await goTo(page, view);
      await check(view);
    }
    await page.getByRole('switch', { name: 'Magnify' }).check();
    await check('the magnifier');
    await page.getByRole('button', { name: /^Choose the object/ }).click();
    await check('choosing');
    await drop(page, [sample('duck-depth.png')]);
    await page.getByText('Now add its photo').waitFor();
    await check('waiting');
  });
}

test('on a phone, the depth controls are large and near, and scrolling moves no slider', async (t) => {
  const phone = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
  const { page } = await open(t, '#view=implant', phone);
  const flip = await page.getByRole('button', { name: 'Flip' }).boundingBox();
  const picture = await page.locator('.mat').boundingBox();
  assert.ok(flip.width >= 44 && flip.height >= 44);
  assert.ok(picture.y + picture.height - flip.y < 667 && flip.y < picture.y);

  const slider = page.getByRole('slider', { name: 'Electrodes' });
  const session = await page.context().newCDPSession(page);
  const swipe = async (dx, dy) => {
    await slider.evaluate((input) => input.scrollIntoView({ block: 'center' }));
    const box = await slider.boundingBox();
    const [x, y] = [box.x + 0.8 * box.width, box.y + box.height / 2];
    for (let step = 0; step <= 8; step++) {
      const touchPoints = [{ x: x + (dx * step) / 8, y: y + (dy * step) / 8 }];
      await session.send('Input.dispatchTouchEvent', {
        type: step ? 'touchMove' : 'touchStart',
        touchPoints,
      });
    }
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await settle(page);
    return slider.inputValue();
  };
  assert.equal(await swipe(0, -120), '32');
  assert.ok((await swipe(-100, 0)) < 32);
});
