// Calls a function of one of the benchmark's modules in a fresh Node process or browser page.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { launchChromium } from '../support/browser.mjs';
import { serve } from '../support/server.mjs';

/** `source` is an async function, which runs in this folder and may use nothing from outside. */
export function inNode(source, argument) {
  const script = `console.log(JSON.stringify(await (${source})(${JSON.stringify(argument)})))`;
  const options = { cwd: import.meta.dirname, stdio: ['pipe', 'pipe', 'inherit'], input: script };
  return JSON.parse(execFileSync(process.execPath, ['--input-type=module'], options));
}

export async function openChromium() {
  const imports = {
    'onnxruntime-web': '/node_modules/onnxruntime-web/dist/ort.wasm.bundle.min.mjs',
  };
  const importMap = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
  writeFileSync('build/bench/index.html', `<!doctype html><base href="/tests/bench/">${importMap}`);
  const [server, browser] = await Promise.all([
    serve('.'),
    launchChromium(['--use-fake-device-for-media-stream=fps=30']),
  ]);
  return {
    browser,
    url: server.url,
    async run(source, argument) {
      const page = await browser.newPage();
      await page.goto(`${server.url}build/bench/`);
      return page.evaluate(source, argument).finally(() => page.close());
    },
    close: () => browser.close().then(server.close),
  };
}
