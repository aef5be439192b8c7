// The tests run in order: once a file has loaded, it stays loaded.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { once } from 'node:events';
import { after, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { detect, init } from 'rgbd-saliency';
import { ballScene, overlap } from '../support/scenes.mjs';

const { image, depth, mask } = ballScene();
const requested = new Set();
let fault;

const server = createServer((request, response) => {
  const name = request.url.slice('/assets/'.length);
  const folder = name.endsWith('.wasm') ? 'wasm/built' : 'weights';
  const bytes = readFileSync(new URL(`../../${folder}/${name}`, import.meta.url));
  requested.add(name);
  if (fault && name.endsWith(fault.extension)) fault.answer(response, bytes);
  else response.end(bytes);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
after(() => server.close().closeAllConnections());
const baseUrl = new URL(`http://127.0.0.1:${server.address().port}/assets`);

const answers = [
  [/HTML page/, (response) => response.end('\n<!DOCTYPE html><title>My app</title>')],
  [/404/, (response) => response.writeHead(404).end()],
  [/cut short/, (response, bytes) => response.end(bytes.subarray(0, 133))],
  [/cut short/, (response, bytes) => response.end(bytes.subarray(0, -1))],
  [
    /cannot be read/,
    (response, bytes) =>
      response
        .writeHead(200, { 'content-length': bytes.length })
        .write('x', () => response.destroy()),
  ],
];

test('a call that is refused leaves no failure behind for Node to stop on', async () => {
  fault = { extension: '', answer: (response) => response.writeHead(404).end() };
  await assert.rejects(init({ baseUrl, methods: [] }), { code: 'load-failed' });
  const answered = [];
  server.on('request', (_, response) => answered.push(once(response, 'close')));
  await assert.rejects(detect(image, depth, { near: 'up' }), { code: 'invalid-argument' });
  while (answered.length < 2) await setTimeout(10);
  await Promise.all([...answered, setTimeout(100)]);
});

for (const extension of ['.wasm', '.safetensors']) {
  test(`a bad ${extension} file is named, with the cause and the cure`, async () => {
    for (const [cause, answer] of answers) {
      fault = { extension, answer };
      await assert.rejects(init({ baseUrl }), ({ name, code, message }) => {
        assert.deepEqual([name, code], ['SaliencyError', 'load-failed']);
        assert.match(message, new RegExp(`${baseUrl}/[\\w-]+\\${extension}.*init\\(`));
        assert.match(message, cause);
        return true;
      });
    }
  });
}

test('a later call tries again, and takes only the weights that it needs', async () => {
  fault = undefined;
  assert.ok(overlap(await detect(image, depth), mask) > 0.8);
  await detect(image, depth, { method: 'lbe' });
  const weights = [...requested].filter((name) => !name.endsWith('.wasm'));
  assert.deepEqual(weights, ['pixel-fusion.safetensors']);

  requested.clear();
  await detect(image, null, { method: 'legs' });
  assert.deepEqual([...requested], ['legs.safetensors']);
});

test('progress ends with the total, though a server that compresses does not state it', async () => {
  const answer = (response, bytes) =>
    response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(bytes));
  fault = { extension: '.safetensors', answer };
  const reports = [];
  await init({ methods: ['deep-fusion'], onProgress: (report) => reports.push(report) });
  const file = 'deep-fusion.safetensors';
  const { length } = readFileSync(`weights/${file}`);
  assert.equal(reports[0].total, undefined);
  assert.deepEqual(reports.at(-1), { file, loaded: length, total: length });
});
