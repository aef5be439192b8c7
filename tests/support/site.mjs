// The built page, served as a strict host would: under a sub-path, with a tight policy.
import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { methods } from 'rgbd-saliency';
import { build } from 'vite';
import { launchChromium } from './browser.mjs';
import { serve } from './server.mjs';

export { sample } from './inputs.mjs';

const root = fileURLToPath(new URL('../..', import.meta.url));
const policy = "default-src 'self' blob: data:; script-src 'self' 'wasm-unsafe-eval'";
export const patience = 120_000;

/** On Compare: all but the large network, which waits to be asked for. */
export const comparedCount = (await methods()).length - 1;

/** Resolves to the site's `folder`, and `serve`, `remove` functions. */
export async function buildSite(plugins = []) {
  const folder = await mkdtemp(path.join(tmpdir(), 'site-'));
  await build({
    root: path.join(root, 'web'),
    logLevel: 'error',
    plugins,
    build: { outDir: folder },
  });
  return {
    folder,
    serve: () =>
      serve(folder, { base: '/class/notes/', headers: { 'content-security-policy': policy } }),
    remove: () => rm(folder, { recursive: true }),
  };
}

/** The site and Chromium, for one file of tests. `fileOf` writes a file for the page to be given. */
export async function usePage(browserArguments) {
  const site = await buildSite();
  const server = await site.serve();
  const browser = await launchChromium(browserArguments);
  const folder = await mkdtemp(path.join(tmpdir(), 'files-'));
  after(async () => {
    await browser.close();
    server.close();
    await Promise.all([site.remove(), rm(folder, { recursive: true })]);
  });
  return {
    site,
    browser,
    url: server.url,
    open: (t, address = '', options) => visit(t, browser, server.url + address, options),
    async fileOf(name, bytes) {
      await writeFile(path.join(folder, name), await bytes);
      return path.join(folder, name);
    },
  };
}

/** Waits until nothing on the page is being computed. */
export async function settle(page) {
  await page.waitForFunction(
    () => document.querySelector('.content') && !document.querySelector('[aria-busy=true]'),
  );
}

/**
 * Opens a fresh visit, which fails the test on any error or any request to another host. `before`
 * gets the page ahead of its first request. With `mayFailToLoad`, a failed request is no error.
 */
export async function visit(t, browser, url, { before, mayFailToLoad, ...options } = {}) {
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    reducedMotion: 'reduce',
    serviceWorkers: 'block',
    ...options,
  });
  context.setDefaultTimeout(patience);
  const page = await context.newPage();
  const faults = [];
  const requests = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  context.on('request', (request) => requests.push(request.url()));
  t.after(async () => {
    await context.close();
    const isExcused = (fault) =>
      mayFailToLoad && /load resource|load module|integrity/i.test(fault);
    assert.deepEqual(
      faults.filter((fault) => !isExcused(fault)),
      [],
    );
    assert.deepEqual(
      requests.filter((each) => new URL(each).origin !== new URL(url).origin),
      [],
    );
  });
  await before?.(page);
  await page.goto(url);
  await settle(page);
  return { page, requests };
}

/** Drags files from the disk and drops them on an element, as the browser's own events. */
export async function drop(page, files, selector = 'h1') {
  await page.locator(selector).scrollIntoViewIfNeeded();
  const box = await page.locator(selector).boundingBox();
  const place = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', {
      type,
      ...place,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
  await session.detach();
}

/** Presses the save button, and resolves to the downloaded file's `name` and `bytes`. */
export async function save(page) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: /^Save/ }).click(),
  ]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

export async function choose(page, name) {
  await page.getByRole('radio', { name }).click();
  await settle(page);
}

export async function press(page, name) {
  await page.getByRole('button', { name, exact: true }).click();
  await settle(page);
}

/** Waits until `read` gives what is expected, and else fails with what it gave. */
export async function eventually(read, expected) {
  for (const until = Date.now() + patience / 4; ; await sleep(50)) {
    const found = await read();
    if (isDeepStrictEqual(found, expected) || Date.now() > until)
      return assert.deepEqual(found, expected);
  }
}

/** Waits until the photo's, depth's and mask's slots hold these. An empty one is '' or left out. */
export async function expectSlots(page, photo = '', depth = '', mask = '') {
  const read = () =>
    [...document.querySelectorAll('.slot')].map(
      (slot) => slot.querySelector('strong')?.textContent ?? '',
    );
  await eventually(() => settle(page).then(() => page.evaluate(read)), [photo, depth, mask]);
}

/** Goes to another address of the same page. */
export async function goTo(page, hash) {
  await page.evaluate((next) => void (location.hash = next), hash);
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  await settle(page);
}

export const everyView = [
  ...['overlay', 'saliency', 'cutout', 'blur', 'boxes', 'thumbnails', 'implant', 'depth'].map(
    (view) => `view=${view}`,
  ),
  ...['regions', 'features', 'network', 'propagation'].map((stage) => `page=fusion&stage=${stage}`),
  ...['enclosure', 'contrast', 'priors', 'grabcut'].map((step) => `page=enclosure&step=${step}`),
  'page=compare',
];
