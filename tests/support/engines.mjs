// Firefox and WebKit, behind the little that the tests need: `goto`, `evaluate` and `close`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import puppeteer from 'puppeteer-core';
import { findProgram } from './browser.mjs';
import { patience } from './site.mjs';

export async function launchFirefox() {
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findProgram(process.env.FIREFOX ?? 'firefox', 'firefox-esr'),
    timeout: patience,
  });
  const page = await browser.newPage();
  return {
    goto: (url) => page.goto(url, { timeout: patience }),
    evaluate: (work, argument) => page.evaluate(work, argument),
    close: () => browser.close(),
  };
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** WebKitGTK has no headless mode, so it gets a screen of its own. */
export async function launchWebKit() {
  const port = await freePort();
  const driver = spawn('xvfb-run', ['--auto-servernum', 'WebKitWebDriver', `--port=${port}`], {
    detached: true,
    stdio: 'ignore',
    // Without a graphics card, compositing only costs time.
    env: { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: '1' },
  });
  const stop = () => process.kill(-driver.pid);
  const send = async (method, route, body) => {
    const response = await fetch(`http://127.0.0.1:${port}/${route}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  try {
    for (const until = Date.now() + patience; Date.now() < until; await sleep(100)) {
      if (await send('GET', 'status').catch(() => false)) break;
    }
    const capabilities = { alwaysMatch: { timeouts: { script: patience } } };
    const session = `session/${(await send('POST', 'session', { capabilities })).sessionId}`;
    return {
      goto: (url) => send('POST', `${session}/url`, { url }),
      evaluate: (work, argument) =>
        send('POST', `${session}/execute/sync`, {
          script: `return (${work})(...arguments)`,
          args: [argument],
        }),
      close: () => send('DELETE', session).finally(stop),
    };
  } catch (error) {
    stop();
    throw error;
  }
}
