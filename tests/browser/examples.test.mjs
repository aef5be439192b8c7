// Each example, with the packed package installed in it, must find what the checkout finds.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { stripVTControlCharacters } from 'node:util';
import { detect, objects } from 'rgbd-saliency';
import { launchChromium } from '../support/browser.mjs';
import { ballFiles, folderWith } from '../support/command.mjs';
import { installExample, root, run, userEnvironment } from '../support/install.mjs';
import { serve } from '../support/server.mjs';

const ball = await ballFiles({ x: 0.4 });
const inputs = folderWith({ 'photo.png': ball.photo, 'depth.png': ball.depth });
const fixture = (name) => `${root}/tests/fixtures/inputs/${name}`;

// Decoders that are wasm files, the core's own, and libraries. Neighbours' results differ.
const cases = [
  [fixture('photo.webp'), fixture('depth.exr')],
  [`${inputs}/photo.png`, `${inputs}/depth.png`],
  [fixture('portrait.heic')],
];

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

async function assertFinds(text, files) {
  assert.match(text, /^\[\{/);
  const [[found], [expected]] = [JSON.parse(text), await objects(await detect(...files))];
  const distance = Math.hypot(
    found.center.x - expected.center.x,
    found.center.y - expected.center.y,
  );
  assert.ok(distance < 0.5 && Math.abs(found.score - expected.score) < 0.01, text);
}

async function checkPage(url) {
  for (const inWorker of [false, true]) {
    const page = await browser.newPage();
    page.setDefaultTimeout(180_000);
    const [requests, errors] = [[], []];
    page.context().on('request', (request) => requests.push(request.url()));
    page.on('pageerror', (error) => errors.push(error));
    const loaded = (pattern) => requests.filter((address) => pattern.test(address));

    await page.goto(url);
    await page.setChecked('[name=worker]', inWorker);
    assert.deepEqual([loaded(/\.(wasm|safetensors)/), page.workers()], [[], []]);
    for (const files of cases) {
      await page.setInputFiles('[name=photo]', files[0]);
      await page.setInputFiles('[name=depth]', files.slice(1));
      const shown = await page.textContent('output');
      await page.click('form button');
      const hasChanged = (old) => document.querySelector('output').textContent !== old;
      await page.waitForFunction(hasChanged, shown);
      await assertFinds(await page.textContent('output'), files);
    }
    assert.equal(page.workers().length, Number(inWorker));
    // An example that cuts out also needs the edges network.
    assert.equal(loaded(/\/(?!edges)[^/]+\.safetensors/).length, 1);
    assert.deepEqual(loaded(/^https?:\/\/(?!127\.0\.0\.1:)/), []);
    assert.deepEqual(errors, []);
    await page.close();
  }
}

async function checkFolder(folder, settings) {
  const server = await serve(folder, settings);
  await checkPage(server.url).finally(server.close);
}

/** Runs one of the example's own servers while `work` uses the address that it prints. */
async function withServer(folder, line, work) {
  const [program, ...args] = line.split(' ');
  const options = { cwd: folder, env: userEnvironment, stdio: ['ignore', 'pipe', 'inherit'] };
  const server = spawn(`${folder}/node_modules/.bin/${program}`, args, options);
  const exited = once(server, 'exit');
  try {
    let printed = '';
    const url = await new Promise((resolve, reject) => {
      server.stdout.on('data', (chunk) => {
        const address = /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec(
          stripVTControlCharacters((printed += chunk)),
        );
        if (address) resolve(address[0]);
      });
      exited.then(() => reject(new Error(`${line} stopped: ${printed}`)), reject);
    });
    await work(url);
  } finally {
    server.kill();
    await exited;
  }
}

test('Node', async () => {
  const folder = installExample('node');
  for (const files of cases) await assertFinds(run(folder, 'node', 'main.js', ...files), files);
  assert.ok(existsSync(`${folder}/cutout.png`));
});

test('a plain page, under a sub-path', async () => {
  await checkFolder(installExample('plain'), { base: '/some/path/' });
});

test('Vite', async (t) => {
  const folder = installExample('vite');
  await t.test('in development', () => withServer(folder, 'vite --host 127.0.0.1', checkPage));
  await t.test('built', async () => {
    run(folder, 'npm', 'run', 'build');
    await checkFolder(`${folder}/dist`);
  });
});

test('webpack', async () => {
  const folder = installExample('webpack');
  run(folder, 'npm', 'run', 'build');
  await checkFolder(folder);
});

test('Next.js', async () => {
  const folder = installExample('next');
  run(folder, 'npm', 'run', 'build');
  await withServer(folder, 'next start --hostname 127.0.0.1 --port 0', async (url) => {
    assert.match(await (await fetch(url)).text(), /<form/);
    await checkPage(url);
    const photo = fixture('portrait.heic');
    const answer = await fetch(`${url}/objects`, { method: 'POST', body: readFileSync(photo) });
    await assertFinds(await answer.text(), [photo]);
  });
});
