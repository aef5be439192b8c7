import assert from 'node:assert/strict';
import { test } from 'node:test';
import { detect, evaluate, readMask, toPng } from 'rgbd-saliency';
import { classify, enclose, explain, explainEnclosure, propagate } from 'rgbd-saliency/explain';
import {
  choose,
  comparedCount,
  drop,
  expectSlots,
  goTo,
  press,
  sample,
  settle,
  usePage,
} from '../support/site.mjs';

const { url, open, fileOf } = await usePage();

const duck = [sample('duck.jpg'), sample('duck-depth.png')];
const scene = await explain(...duck);

const figureOf = (page) => page.getByRole('slider', { name: /arrow keys/ }).first();
const selectedOn = async (page) => Number(await figureOf(page).getAttribute('aria-valuenow'));

async function assertShows(page, selector, expected, tolerance) {
  await settle(page);
  const shown = parseFloat(await page.locator(selector).first().innerText());
  assert.ok(Math.abs(shown - expected) <= tolerance, `${shown} is not ${expected}`);
}

test("a region is chosen by pointer or keys, and followed with Node's numbers", async (t) => {
  const { page } = await open(t, '#page=fusion&sample=duck');
  const box = await figureOf(page).boundingBox();
  await page.mouse.click(box.x + (60.5 / 320) * box.width, box.y + (200.5 / 240) * box.height);
  const clicked = scene.regions.labels.data[200 * 320 + 60];
  assert.equal(await selectedOn(page), clicked);

  await page.mouse.move(box.x + 0.7 * box.width, box.y + 0.6 * box.height);
  await page.getByRole('heading', { name: `Region ${clicked}` }).waitFor({ state: 'detached' });
  await page.mouse.move(0, 0);
  await page.getByRole('heading', { name: `Region ${clicked}` }).waitFor();

  const isLeftToBrowser = (figure) =>
    figure.dispatchEvent(
      new KeyboardEvent('keydown', { key: 'ArrowLeft', altKey: true, cancelable: true }),
    );
  assert.ok(await figureOf(page).evaluate(isLeftToBrowser));
  await page.keyboard.press('ArrowRight');
  const region = await selectedOn(page);
  assert.ok(scene.regions.x[region] > scene.regions.x[clicked]);

  await choose(page, /^Features/);
  assert.equal(await page.locator('.vectors canvas').count(), 7);
  assert.equal(await page.locator('.planes canvas').count(), 6);
  await choose(page, /^Network/);
  await assertShows(page, '.verdict b', 100 * scene.probabilities[region], 1);
  await page.getByRole('switch', { name: 'Border' }).uncheck();
  await assertShows(
    page,
    '.verdict b',
    100 * (await classify(scene, { border: false }))[region],
    1,
  );
});

test('the address holds one moment of propagation', async (t) => {
  const { page } = await open(t, '#page=fusion&sample=duck&stage=propagation');
  await page.getByRole('slider', { name: /reach/ }).fill('0.8');
  await settle(page);
  await page.getByRole('slider', { name: 'Iteration' }).fill('3');
  await page.waitForURL(/alpha=0.8&iteration=3/);

  const { iterations } = await propagate(scene, { alpha: 0.8 });
  const { page: linked } = await open(t, new URL(page.url()).hash);
  assert.equal(
    await linked.getByRole('slider', { name: 'Iteration' }).getAttribute('aria-valuetext'),
    `3 of ${iterations.length}, residual ${iterations[2].residual.toExponential(1)}`,
  );
});

test('an address with nonsense in it falls back to the defaults', async (t) => {
  const nonsense = 'sample=cat&stage=<b>&region=-4&alpha=1&method=constructor&background=red';
  const { page } = await open(t, `#page=fusion&${nonsense}`);
  await page.waitForURL(`${url}#page=fusion`);
  await page.getByRole('heading', { name: /^Region \d+/ }).waitFor();
});

test("enclosure shows a patch's fill at the chosen threshold, and asks for depth", async (t) => {
  const { page } = await open(t, '#page=enclosure&sample=duck');
  const { levels } = await enclose(
    await explainEnclosure(...duck),
    await selectedOn(page),
    [0.05, 0.4],
  );
  assert.ok(levels[0].fill > levels[1].fill);
  await assertShows(page, '.readings dd', levels[0].fill, 0.006);
  await page.getByRole('slider', { name: /^Threshold/ }).fill('0.4');
  await assertShows(page, '.readings dd', levels[1].fill, 0.006);
  assert.equal(await page.locator('.bin.filled').count(), 32 * levels[1].fill);

  await page.getByRole('button', { name: 'Coffee' }).click();
  await page.getByText('Enclosure is measured on depth').waitFor();
});

test("comparing scores a visitor's own files against a dropped mask", async (t) => {
  const { page } = await open(t, '#sample=coffee');
  await drop(page, duck);
  await expectSlots(page, 'duck.jpg', 'duck-depth.png');
  await page.getByRole('link', { name: 'Compare' }).click();
  await page.locator('.mask').waitFor();
  await drop(
    page,
    [await fileOf('small.png', toPng({ width: 8, height: 6, data: new Float32Array(48) }))],
    '.mask',
  );
  await page
    .getByRole('alert')
    .getByText(/8×6, but the photo is 960×720/)
    .waitFor();

  // Its object is level 1 of 255, which looks black as a picture.
  const mask = await readMask(sample('duck-mask.png'));
  const scaled = (name, factor) =>
    fileOf(name, toPng({ ...mask, data: mask.data.map((each) => each * factor) }));
  await drop(page, [await scaled('labels.png', 1 / 255)], '.mask');
  await page.getByRole('row', { name: /BSCA/ }).waitFor();
  const brightest = (canvas) =>
    canvas
      .getContext('2d')
      .getImageData(0, 0, canvas.width, canvas.height)
      .data.some((level, i) => i % 4 === 0 && level === 255);
  assert.ok(await page.locator('.mask canvas').evaluate(brightest));
  const saliency = await detect(...duck, { method: 'lbe' });
  const { S } = await evaluate([{ saliency, mask: sample('duck-mask.png') }]);
  await assertShows(page, 'tr:has-text("LBE") td', S, 0.002);
  assert.equal(await page.getByText(/^\d+ ms$/).count(), comparedCount);
  assert.deepEqual(
    await page.locator('.scoreboard dt').allInnerTexts(),
    (await page.locator('thead th').allInnerTexts()).slice(1),
  );

  await drop(page, [await scaled('empty.png', 0)], '.mask');
  await page.getByText('The mask is empty').waitFor();
});

/** Checks `… = arithmetic = result`, allowing each printed number its own rounding. */
function assertHolds(text) {
  const [arithmetic, result] = text.replaceAll('−', '-').replaceAll('·', '*').split('=').slice(-2);
  const numbers = [...arithmetic.matchAll(/\d+\.(\d+)/g)];
  assert.ok(numbers.length >= 2, text);
  const corners = Array.from({ length: 2 ** numbers.length }, (_, corner) => {
    let index = 0;
    const nudged = arithmetic.replace(/\d+\.(\d+)/g, (number, decimals) => {
      const half = 0.5 * 10 ** -decimals.length;
      return `(${Number(number) + ((corner >> index++) & 1 ? half : -half)})`;
    });
    const clip = (value) => Math.min(Math.max(value, 0), 1);
    return new Function('exp', 'clip', `return ${nudged}`)(Math.exp, clip);
  });
  const slack = 0.51 * 10 ** -result.trim().split('.')[1].length;
  const [low, high] = [Math.min(...corners) - slack, Math.max(...corners) + slack];
  assert.ok(low <= Number(result) && Number(result) <= high, text);
}

test('every printed equation holds for the printed numbers, on every stage', async (t) => {
  const { page } = await open(t, '#page=fusion&sample=duck');
  const stages = [
    ...['CL', 'CG', 'DL', 'DG', 'CS', 'CB', 'DB'].map(
      (name) => `page=fusion&stage=features&feature=${name}`,
    ),
    'page=fusion&stage=network',
    'page=fusion&stage=propagation',
    'page=fusion&stage=propagation&alpha=0.999&delta1=40&delta2=0.5',
    ...['enclosure', 'priors', 'grabcut'].map((step) => `page=enclosure&step=${step}`),
  ];
  for (const stage of stages) {
    for (const place of ['', '&region=200&patch=250']) {
      await goTo(page, `sample=duck&${stage}${place}`);
      assertHolds(await page.locator('.worked').innerText());
    }
  }
});

test('a patch has one S on every stage, also where its centre lies outside it', async (t) => {
  const { regions, fill, gap } = await explainEnclosure(
    sample('motorcycle.jpg'),
    sample('motorcycle-depth.png'),
  );
  const { width, height, data } = regions.labels;
  const under = (patch) =>
    data[Math.floor(regions.y[patch] * height) * width + Math.floor(regions.x[patch] * width)];
  const S = (patch) => fill[patch] * gap[patch];
  const patch = [...fill.keys()].find((each) => Math.abs(S(under(each)) - S(each)) > 0.1);
  const { page } = await open(t, `#page=enclosure&sample=motorcycle&patch=${patch}`);
  const angles = (await page.locator('.worked').innerText()).split('= ').at(-1);
  assert.ok(Math.abs(angles - S(patch)) < 0.02);
  await choose(page, /^Priors/);
  assert.equal(
    await page.locator('figure', { hasText: 'enclosure S' }).locator('b').innerText(),
    angles,
  );
});

test('what the lesson on contrast says of the duck is what it shows', async (t) => {
  const { page } = await open(t, '#page=enclosure&sample=duck&step=contrast');
  const { width, height } = await figureOf(page).boundingBox();
  const valuesAt = async (x, y) => {
    await figureOf(page).click({ position: { x: x * width, y: y * height } });
    const [, enclosure, acsd, gp, lmh] = (await page.locator('figcaption b').allInnerTexts()).map(
      Number,
    );
    return { enclosure, acsd, gp, lmh };
  };
  const [body, farWall, nearWall] = [
    await valuesAt(0.7, 0.6),
    await valuesAt(0.35, 0.35),
    await valuesAt(0.15, 0.15),
  ];
  assert.ok(
    farWall.gp > 0.7 && farWall.lmh > 0.5 && farWall.gp > body.gp && farWall.lmh > body.lmh,
  );
  assert.ok(nearWall.acsd > 0.5 && nearWall.acsd > nearWall.enclosure);
  assert.ok(body.enclosure > Math.max(farWall.enclosure, nearWall.enclosure));
});

test('a cue that is off is shown on other stages, and goes with the reset or the picture', async (t) => {
  const address = 'page=fusion&sample=duck&stage=propagation&borderCue=false';
  const { page } = await open(t, `#${address}`);
  const notice = page.getByText('You took away border');
  for (const button of ['Back to the method’s settings', 'Aloe']) {
    await goTo(page, address);
    await notice.waitFor();
    await press(page, button);
    await notice.waitFor({ state: 'detached' });
    assert.equal(await page.evaluate(() => document.activeElement.tagName), 'BUTTON');
  }
});

test('propagation ends on the finished map, and its chart holds every residual', async (t) => {
  const wide = { alpha: 0.999, colorSigma: 40, depthSigma: 0.5 };
  const { saliency, iterations } = await propagate(scene, wide);
  const region = saliency.indexOf(1);
  assert.ok(iterations.at(-1).scores[region] < 0.9);
  assert.ok(iterations.some(({ residual }) => residual > 1));
  const { page } = await open(
    t,
    `#page=fusion&sample=duck&stage=propagation&alpha=0.999&delta1=40&delta2=0.5&region=${region}`,
  );
  await page.getByText(/saliency is (1\.000|0\.9)/).waitFor();
  assert.ok((await page.locator('.chart text').allTextContents()).includes('1e2'));
});
