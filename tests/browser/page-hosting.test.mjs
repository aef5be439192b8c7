// Failed downloads, offline use, and new versions.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFile, cp, readdir, rename, rm, truncate } from 'node:fs/promises';
import path from 'node:path';
import { test } from 'node:test';
import { buildSite, expectSlots, press, settle, usePage, visit } from '../support/site.mjs';

const { site, browser, open } = await usePage();

const offline = { serviceWorkers: 'allow', mayFailToLoad: true };
const whenStored = (page) => page.getByText('works offline').waitFor();

async function assetOf(folder, pattern) {
  const assets = path.join(folder, 'assets');
  return path.join(
    assets,
    (await readdir(assets)).find((name) => pattern.test(name)),
  );
}

/** Python's, which lets browsers cache as most hosts do. */
async function serveStatically(t, folder) {
  const options = ['-u', '-m', 'http.server', '0', '--bind', '127.0.0.1', '--directory', folder];
  const server = spawn('python3', options, { stdio: ['ignore', 'pipe', 'ignore'] });
  t.after(() => server.kill());
  const [line] = await once(server.stdout, 'data');
  return { url: /http:\S+\//.exec(line)[0], stop: () => (server.kill(), once(server, 'exit')) };
}

test('a new version shows at the next visit, and a half-uploaded one does no harm', async (t) => {
  const withoutAloe = {
    name: 'without-aloe',
    enforce: 'pre',
    transform: (code, id) =>
      id.endsWith('samples.ts') ? code.replace(/^ {2}aloe: .*$/m, '') : null,
  };
  const { folder, remove } = await buildSite([withoutAloe]);
  t.after(remove);
  const server = await serveStatically(t, folder);
  const { page: first } = await visit(t, browser, server.url, offline);
  await whenStored(first);
  const context = first.context();
  const visitAgain = async () => {
    await context.pages()[0].close();
    const page = await context.newPage();
    await page.goto(`${server.url}#sample=aloe`);
    return page;
  };

  await copyFile(path.join(site.folder, 'index.html'), path.join(folder, 'index.html'));
  await expectSlots(await visitAgain(), 'teapot.jpg', 'teapot-depth.png', 'teapot-mask.png');

  await rm(path.join(folder, 'assets'), { recursive: true });
  await cp(site.folder, folder, { recursive: true });
  const page = await visitAgain();
  await expectSlots(page, 'aloe.jpg', 'aloe-depth.png');
  await whenStored(page);

  await server.stop();
  await expectSlots(await visitAgain(), 'aloe.jpg', 'aloe-depth.png');
});

test('a bad download is reported and mended, and then all that was used works offline', async (t) => {
  const weights = await assetOf(site.folder, /^deep-fusion.*safetensors/);
  await copyFile(weights, `${weights}.whole`);
  await truncate(weights, 1000);
  const server = await site.serve();
  t.after(() => server.close());
  const { page, requests } = await visit(t, browser, server.url, offline);
  await page.getByText('not yet stored').waitFor();
  await rename(`${weights}.whole`, weights);
  await page.getByRole('button', { name: 'Store it now' }).click();
  await whenStored(page);
  assert.ok(!requests.some((url) => url.includes('dinov2')));

  await page.getByRole('button', { name: /^Get the best/ }).click();
  await page.locator('code', { hasText: 'semantic-fusion' }).waitFor();
  await whenStored(page);
  server.close();
  await page.goto(`${server.url}?again#sample=aloe`);
  await page.locator('code', { hasText: 'semantic-fusion' }).waitFor();
  await page.getByRole('link', { name: 'Deep Fusion' }).click();
  await page.getByRole('heading', { name: /^Region \d+/ }).waitFor();

  await page.goto(`${server.url}notices.html`);
  await page.getByRole('heading', { name: 'Third-party notices' }).waitFor();
  await page.getByRole('cell', { name: /XNNPACK/ }).waitFor();
});

for (const [what, blocked, address] of [
  ['the weights', /pixel-fusion/, ''],
  ['the wasm', /\.wasm/, ''],
  ['a sample', /duck.*\.jpg/, '#sample=duck'],
  ["Compare's weights", /deep-fusion/, '#page=compare'],
]) {
  test(`without ${what} there is a plain sentence, and Retry mends it`, async (t) => {
    const before = (page) => page.context().route(blocked, (route) => route.abort());
    const { page } = await open(t, address, { before, mayFailToLoad: true });
    assert.match(
      await page.getByRole('alert').innerText(),
      /^Part of the page could not be loaded\. Check the connection\.\s+Retry$/,
    );
    await page.context().unroute(blocked);
    await press(page, 'Retry');
    await page.getByRole('img', { name: /dark except|map of Deep Fusion/ }).waitFor();
    assert.equal(await page.getByRole('alert').count(), 0);
  });
}

test("Compare says what it waits for, and a late mask leaves the next picture's scores", async (t) => {
  const { page } = await open(t, '#sample=coffee');
  const releases = {};
  for (const name of ['deep-fusion', 'teapot-mask']) {
    const held = new Promise((resolve) => (releases[name] = resolve));
    await page.context().route(new RegExp(name), (route) => held.then(() => route.continue()));
  }
  await press(page, 'Duck');
  await page.getByRole('link', { name: 'Compare' }).click();
  await page.locator('figure', { hasText: 'Deep Fusion' }).getByText('Working').waitFor();
  releases['deep-fusion']();
  await settle(page);
  const scores = await page.locator('tbody').innerText();

  for (const name of ['Hidden teapot', 'Duck']) await page.getByRole('button', { name }).click();
  releases['teapot-mask']();
  await expectSlots(page, 'duck.jpg', 'duck-depth.png', 'duck-mask.png');
  assert.equal(await page.locator('tbody').innerText(), scores);
});
