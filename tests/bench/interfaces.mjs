// The page and the command line, timed from outside, as their users meet them.
import { execFileSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import path from 'node:path';
import { commandScript } from '../support/command.mjs';
import { buildSite, choose, drop, press, settle } from '../support/site.mjs';

/** The milliseconds from an event of this type, which `act` causes, until the page is idle. */
async function timeAfter(page, type, act) {
  await page.evaluate((name) => {
    const isBusy = () => document.querySelector('[aria-busy=true]') !== null;
    window.shown = new Promise((resolve) => {
      let start;
      addEventListener(name, () => (start = performance.now()), { capture: true, once: true });
      let idle;
      const observer = new MutationObserver(() => {
        // Reading the files and drawing the result are two busy spells, with a gap between.
        clearTimeout(idle);
        if (start === undefined || isBusy()) return;
        const elapsed = performance.now() - start;
        idle = setTimeout(() => (observer.disconnect(), resolve(elapsed)), 300);
      });
      observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    });
  }, type);
  await act();
  return page.evaluate(() => window.shown);
}

/** Opens the built page. */
export async function openPage(browser) {
  const site = await buildSite();
  const server = await site.serve();
  const page = await browser.newPage({ serviceWorkers: 'block', permissions: ['camera'] });
  await page.goto(server.url);
  await settle(page);
  return {
    /** Drops files on it, and times their result. */
    show: (files) =>
      timeAfter(page, 'drop', () =>
        drop(
          page,
          files.map((file) => path.resolve(file)),
        ),
      ),
    /** Chooses an object in the open picture, and times a further tap. */
    async tap() {
      await page.getByRole('button', { name: /^Choose the object/ }).click();
      const surface = page.getByRole('application');
      await surface.click();
      await settle(page);
      const time = await timeAfter(page, 'pointerup', () =>
        surface.click({ position: { x: 90, y: 90 } }),
      );
      await choose(page, /^Quick/);
      return time;
    },
    async framesPerSecond() {
      await press(page, 'Camera');
      await page.waitForTimeout(5000);
      const text = await page.getByText('frames a second').innerText();
      await press(page, 'Stop');
      return parseFloat(text);
    },
    async close() {
      await page.close();
      server.close();
      await site.remove();
    },
  };
}

/** A folder of four frames with their depth and masks, which is also a data set. */
function layOutFrames(photo, depth, folder) {
  rmSync(folder, { recursive: true, force: true });
  run('detect', photo, depth, '-o', `${folder}/mask.png`, '--as', 'mask');
  run('detect', photo, depth, '-o', `${folder}/map.png`, '--max-size', '352');
  const files = { RGB: photo, depth, GT: `${folder}/mask.png`, maps: `${folder}/map.png` };
  for (const [kind, file] of Object.entries(files)) {
    for (const frame of [1, 2, 3, 4]) {
      cpSync(file, `${folder}/set/${kind}/${frame}${path.extname(file)}`);
    }
  }
}

/** One process, from start to exit. Settings such as NODE_EXTRA_CA_CERTS would slow Node's start. */
function run(...args) {
  execFileSync(process.execPath, [commandScript, ...args], { stdio: 'pipe', env: {} });
}

/** The command line's tasks on one pair, by name. They write in `folder`. */
export function commandTasks(photo, depth, folder) {
  layOutFrames(photo, depth, folder);
  const write = (line) => `detect ${photo} ${depth} -o ${folder}/${line}`;
  const lines = {
    map: write('out.png'),
    'cut-out': write('out.png --as cutout'),
    'trimmed 800×800 WebP': write('out.webp --as cutout --trim --size 800 --background white'),
    'blur, JPEG': write('out.jpg --as blur'),
    'boxes with positions': write('out.json --camera 525,525,320,240'),
    labels: write('out.png --as labels'),
    'four frames as JSON lines': `detect ${folder}/set -o - --as boxes --sequence`,
    'scoring four small maps': `eval ${folder}/set --maps ${folder}/set/maps -j 1`,
  };
  const toTask = ([name, line]) => [`command line, ${name}`, () => run(...line.split(' '))];
  return Object.fromEntries(Object.entries(lines).map(toTask));
}
