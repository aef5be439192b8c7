import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { explain } from 'rgbd-saliency/explain';
import { launchFirefox, launchWebKit } from '../support/engines.mjs';
import { buildSite, comparedCount, everyView, sample } from '../support/site.mjs';

const site = await buildSite();
const server = await site.serve();
after(() => (server.close(), site.remove()));

/** In the page: goes to an address, waits until it is drawn, and says what is there. */
async function look(hash) {
  location.hash = hash;
  do await new Promise((resolve) => setTimeout(resolve, 200));
  while (!document.querySelector('.content') || document.querySelector('[aria-busy=true]'));
  const colorsOf = (canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return new Set(new Uint32Array(data.buffer).filter((_, index) => index % 61 === 0)).size;
  };
  const pictures = document.querySelectorAll('.content .frame canvas');
  const cutout = document.querySelector('.checkered .drawn canvas')?.getContext('2d');
  const opacity = (x, y) => cutout?.getImageData(x, y, 1, 1).data[3];
  return {
    alerts: [...document.querySelectorAll('[role=alert]')].map((each) => each.textContent),
    isDrawn: pictures.length > 0 && [...pictures].every((each) => colorsOf(each) > 1),
    opacities: [opacity(50, 50), opacity(680, 460)],
    verdict: parseFloat(document.querySelector('.verdict b')?.textContent ?? 0),
    rows: document.querySelectorAll('tbody tr').length,
  };
}

for (const [name, launch, skip] of [
  ['Firefox', launchFirefox],
  ['WebKit', launchWebKit, process.platform !== 'linux' && 'WebKitGTK is for Linux alone'],
]) {
  test(`${name} draws every view, with Node's numbers`, { skip }, async (t) => {
    const browser = await launch();
    t.after(() => browser.close());
    await browser.goto(`${server.url}#sample=duck`);
    const chosen = 'view=cutout&method=semantic-fusion&marks=keep50.50_drop680.460';
    const seen = {};
    for (const view of [...everyView, chosen]) {
      seen[view] = await browser.evaluate(look, `sample=duck&region=600&${view}`);
      const { alerts, isDrawn } = seen[view];
      assert.deepEqual({ view, alerts, isDrawn }, { view, alerts: [], isDrawn: true });
    }
    assert.deepEqual(seen['view=cutout'].opacities, [0, 255]);
    assert.ok(seen[chosen].opacities[1] < 128, 'a dropped point clears the duck');
    assert.equal(seen['page=compare'].rows, comparedCount);
    const { probabilities } = await explain(sample('duck.jpg'), sample('duck-depth.png'));
    assert.ok(Math.abs(seen['page=fusion&stage=network'].verdict - 100 * probabilities[600]) < 1);
  });
}
