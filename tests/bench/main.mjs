// npm run bench [PART...]: prints Markdown tables. docs/speed.md explains them.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { inNode, openChromium } from './hosts.mjs';
import { commandTasks, openPage } from './interfaces.mjs';
import { writeNetworks } from './networks.mjs';
import { inTurns, milliseconds, printTable, ratio } from './timing.mjs';

const folder = 'build/bench';
const roundsBySize = { '320x240': 9, '640x480': 9, '4000x3000': 3, '8000x6000': 2 };
const sizes = Object.keys(roundsBySize);

execFileSync('python', ['tests/bench/inputs.py', folder], { stdio: 'inherit' });
const networks = writeNetworks(folder);
const { dims } = networks['pixel-fusion'];
const chromium = await openChromium();
const hosts = { Node: inNode, Chromium: chromium.run };

const call = async ([module, name, argument]) => (await import(module))[name](argument);
const measure = (host, name, argument) => hosts[host](call, ['./measure.mjs', name, argument]);
const inUnits = (times, name) => `${milliseconds(times[name])}, ${ratio(times[name], times.unit)}`;

async function inOrder(items, work) {
  const results = [];
  for (const item of items) results.push(await work(item));
  return results;
}

/** One row for each task, and one column for each set of times. */
function printInUnits(title, headings, columns) {
  const names = Object.keys(columns[0]).filter((name) => name !== 'unit');
  printTable(title, [
    ['', ...headings],
    ...names.map((name) => [name, ...columns.map((times) => inUnits(times, name))]),
  ]);
}

async function methods() {
  const results = await inOrder(Object.keys(hosts), (host) => measure(host, 'timeMethods', dims));
  const row = (label, cell) => [label, ...results.map(cell)];
  const heading = ['', ...Object.keys(hosts)];
  const names = Object.keys(results[0].times).filter((name) => !['unit', 'peer'].includes(name));
  printTable('A decoded 640×480 pair to its map', [
    heading,
    row("onnxruntime-web, the paper's CNN alone (the unit)", ({ times }) =>
      milliseconds(times.unit),
    ),
    row("onnxruntime-web, pixel-fusion's network alone", ({ times }) => inUnits(times, 'peer')),
    ...names.map((name) => row(name, ({ times }) => inUnits(times, name))),
    row('pixel-fusion, over onnxruntime-web on its network', ({ times }) =>
      ratio(times['pixel-fusion'], times.peer),
    ),
  ]);

  const laps = ({ stages }, name, stage) => stages[name].map((round) => round[stage]);
  printTable('Stages', [
    heading,
    ...['pixel-fusion', 'deep-fusion'].flatMap((name) =>
      Object.keys(results[0].stages[name][0]).map((stage) =>
        row(`${name}: ${stage}`, (result) => milliseconds(laps(result, name, stage))),
      ),
    ),
  ]);
}

async function semantic() {
  const env = { ...process.env, PYTHONPATH: 'weights' };
  execFileSync('python', ['tests/bench/semantic_onnx.py', folder], { env, stdio: 'inherit' });
  const results = await inOrder(Object.keys(hosts), (host) => measure(host, 'timeSemanticFusion'));
  const row = (label, cell) => [label, ...results.map(cell)];
  printTable('semantic-fusion', [
    ['', ...Object.keys(hosts)],
    row('The unit', (times) => milliseconds(times.unit)),
    row('onnxruntime-web, the network alone in 8 bits', (times) => inUnits(times, 'peer')),
    row('A decoded 640×480 pair to its map', (times) => inUnits(times, 'detect')),
    row('The same, over onnxruntime-web', (times) => ratio(times.detect, times.peer)),
    row('A further click', (times) => inUnits(times, 'click')),
  ]);
}

async function rivals() {
  const firstOfOurs = async () => {
    const { image, depth } = (await import('../support/scenes.mjs')).ballScene({
      width: 640,
      height: 480,
    });
    return (await import('./first-result.mjs')).ours(image, depth);
  };
  const firstOfPeer = async (dims) => {
    const read =
      globalThis.process?.getBuiltinModule('fs').readFileSync ??
      (async (url) => (await fetch(url)).bytes());
    return (await import('./first-result.mjs')).peer(dims, read);
  };
  const jobs = {};
  for (const [name, run] of Object.entries(hosts)) {
    const tasks = { ours: () => run(firstOfOurs), peer: () => run(firstOfPeer, dims) };
    jobs[`Import to first result in ${name}; onnxruntime-web`] = await inTurns(tasks, {
      rounds: 7,
      warmUps: 1,
    });
  }
  jobs['12 MP JPEG to cut-out PNG; @jsquash decoding and encoding only'] = inNode(call, [
    './rivals.mjs',
    'timeCutout',
  ]);
  jobs['evaluate, 640×480; PySODMetrics'] = inNode(call, ['./rivals.mjs', 'timeScoring']);
  printTable('Beside other tools', [
    ['Job; peer', 'Ours', 'Peer', 'Ratio'],
    ...Object.entries(jobs).map(([job, { ours, peer }]) => [
      job,
      milliseconds(ours),
      milliseconds(peer),
      ratio(ours, peer),
    ]),
  ]);
}

async function functions(host, through) {
  const time = (size) =>
    measure(host, 'timeFunctions', { size, through, rounds: roundsBySize[size] });
  printInUnits(`The ${through} in ${host}`, sizes, await inOrder(sizes, time));
}

async function formats() {
  const names = readdirSync(`${folder}/640x480`);
  const time = (size) =>
    measure('Node', 'timeFormats', { size, names, rounds: roundsBySize[size] });
  printInUnits('Decoding in Node', sizes.slice(1, 3), await inOrder(sizes.slice(1, 3), time));
}

async function interfaces() {
  const unit = await (await import('./measure.mjs')).unit();
  const page = await openPage(chromium.browser);
  const time = (size) => {
    const files = [`${folder}/${size}/photo.jpg`, `${folder}/${size}/depth.png`];
    const tasks = {
      unit,
      'page, from the drop to the result': () => page.show(files),
      'page, a further tap': page.tap,
      ...commandTasks(...files, `${folder}/commands`),
    };
    return inTurns(tasks, { rounds: Math.min(roundsBySize[size], 5), warmUps: 0 });
  };
  try {
    printInUnits('The page and the command line', sizes, await inOrder(sizes, time));
    console.log(
      `\nThe page's camera, at 30 frames a second: ${await page.framesPerSecond()} shown.`,
    );
  } finally {
    await page.close();
  }
}

const parts = {
  methods,
  semantic,
  rivals,
  library: () => functions('Node', 'library'),
  worker: () => functions('Chromium', 'worker'),
  formats,
  interfaces,
};

console.log(`${cpus()[0].model}, Node ${process.version}, Chromium ${chromium.browser.version()}`);
try {
  await inOrder(process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts), (name) =>
    parts[name](),
  );
} finally {
  await chromium.close();
}
