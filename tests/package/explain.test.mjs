import assert from 'node:assert/strict';
import { test } from 'node:test';
import { detect, open } from 'rgbd-saliency';
import {
  activations,
  classify,
  edges,
  enclose,
  explain,
  explainEnclosure,
  explainPair,
  previewDepth,
  previewPhoto,
  propagate,
} from 'rgbd-saliency/explain';
import { sample } from '../support/inputs.mjs';
import { ballScene, largestDifference } from '../support/scenes.mjs';

// At the working size, so that detect's map is not resized.
const { image, depth } = ballScene({ width: 320, height: 240 });
const options = { near: 'low' };
const scene = await explain(image, depth, options);
const patches = await explainEnclosure(image, depth, options);

const regionAt = ({ regions }, x, y) => regions.labels.data[y * 320 + x];
const painted = (values) => ({
  data: Float32Array.from(scene.regions.labels.data, (region) => values[region]),
});
const onBall = regionAt(scene, 160, 120);

function assertClose(actual, expected, tolerance = 1e-5) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
}

test('the stages end in the maps that detect gives', async () => {
  const mapOf = (more) => detect(image, depth, { ...options, method: 'deep-fusion', ...more });
  assertClose(
    largestDifference(painted(scene.probabilities), await mapOf({ propagate: false })),
    0,
  );
  assertClose(largestDifference(painted((await propagate(scene)).saliency), await mapOf()), 0);
  assertClose(largestDifference(patches.maps.result, await mapOf({ method: 'lbe' })), 0);
});

test('a scene is plain data', async () => {
  assert.deepEqual(await activations(structuredClone(scene), 7), await activations(scene, 7));
});

test("a region's features follow the paper's equations", async () => {
  const { area, x, y, nearness } = scene.regions;
  const [{ data }] = await activations(scene, onBall);
  const meanArea = (320 * 240) / 1024;
  for (let j = 0; j < 1024; j++) {
    const weight = Math.exp(-((x[j] - x[onBall]) ** 2 + (y[j] - y[onBall]) ** 2) / (2 * 0.45 ** 2));
    const globalDepth = (area[j] / meanArea) * weight * Math.abs(nearness[j] - nearness[onBall]);
    assertClose(data[3 * 1024 + j], globalDepth, 1e-4);
  }
  scene.border.forEach((j, k) => assert.equal(data[5.5 * 1024 + k], data[3 * 1024 + j]));
});

test("the layers have the paper's shapes and end in the region's probability", async () => {
  const layers = await activations(scene, onBall);
  assert.deepEqual(
    [...new Set(layers.map(({ channels, width }) => `${channels}@${width}`))],
    ['6@32', '6@28', '6@14', '12@10', '12@5', '24@3', '200@1', '2@1'],
  );
  const [no, yes] = layers.at(-1).data.map(Math.exp);
  assertClose(yes / (no + yes), scene.probabilities[onBall]);
});

test('a cue that is off clears its own planes and no others', async () => {
  const liveHalves = async (cues) => {
    const [{ data }] = await activations(scene, onBall, cues);
    return Array.from(
      { length: 12 },
      (_, half) => +data.subarray(512 * half, 512 * (half + 1)).some(Boolean),
    ).join('');
  };
  assert.equal(await liveHalves({}), '111111111111');
  assert.equal(await liveHalves({ depth: false }), '111100001110');
  assert.equal(await liveHalves({ compactness: false }), '111111110011');
  assert.equal(await liveHalves({ border: false }), '111111111100');
});

test('without the depth cue the network sees a picture without depth', async () => {
  const colorOnly = await explain(image, null);
  assert.equal(colorOnly.nearness, null);
  assert.deepEqual(await classify(scene, { depth: false }), colorOnly.probabilities);
});

test('the solver converges, and with α = 0 the seeds stay as they are', async () => {
  const { threshold, backgroundThreshold, seeds, iterations } = await propagate(scene);
  assert.ok(iterations.length > 5 && iterations.at(-1).residual <= 1e-5);
  const label = (p, i) => scene.regions.area[i] && (p >= threshold) - (p <= backgroundThreshold);
  assert.deepEqual(seeds, Int32Array.from(scene.probabilities, label));
  assert.deepEqual(new Set(seeds), new Set([-1, 0, 1]));
  const { saliency } = await propagate(scene, { alpha: 0 });
  seeds.forEach((seed, i) => seed && assertClose(saliency[i], Math.max(seed, 0)));
});

test('the finished map is the last estimate, stretched between two shares', async () => {
  const { iterations, lowShare, highShare, saliency } = await propagate(scene);
  iterations.at(-1).scores.forEach((share, i) => {
    const stretched = (share - lowShare) / (highShare - lowShare);
    assertClose(saliency[i], Math.min(Math.max(stretched, 0), 1));
  });
});

test('edges carry the affinity of equation 7, both ways', async () => {
  const settings = { colorSigma: 12, depthSigma: 0.2 };
  const { l, a, b, nearness } = scene.regions;
  const links = await edges(scene, onBall, settings);
  assert.ok(links.length > 8);
  for (const { region, affinity } of links) {
    const apart = (...means) => Math.hypot(...means.map((mean) => mean[region] - mean[onBall]));
    assertClose(
      affinity,
      Math.exp(-((apart(l, a, b) / 12) ** 2 + (apart(nearness) / 0.2) ** 2) / 2),
    );
    assert.ok((await edges(scene, region)).some((edge) => edge.region === onBall));
  }
});

test('a ball is enclosed all round, and a floor from above only', async () => {
  const levelAt = async (x, y) =>
    (await enclose(patches, regionAt(patches, x, y), [0.05])).levels[0];
  const ball = await levelAt(160, 120);
  assert.ok(ball.fill === 1 && ball.gap < 0.05);
  const floor = await levelAt(40, 200);
  assert.ok(floor.gap > 0.5);
  assert.ok(!floor.bins.slice(0, 16).includes(true) && floor.bins.includes(true));
});

test("F and G are the means of a patch's levels", async () => {
  const patch = regionAt(patches, 125, 150);
  const { fillSigma, gapSigma } = await enclose(patches, patch, []);
  const meanUpTo = async (sigma, measure) => {
    const thresholds = Array.from({ length: 10 }, (_, k) => (k * sigma) / 10);
    const { levels } = await enclose(patches, patch, thresholds);
    return levels.reduce((sum, level) => sum + measure(level) / 10, 0);
  };
  assertClose(await meanUpTo(fillSigma, ({ fill }) => fill), patches.fill[patch]);
  assertClose(await meanUpTo(gapSigma, ({ gap }) => 1 - gap), patches.gap[patch]);
});

test('bad arguments are refused by name', async () => {
  const mislabelled = structuredClone(scene);
  mislabelled.regions.labels.data[0] = 1024;
  for (const [call, message] of [
    [() => activations(scene, 1024), /region must be/],
    [() => activations(patches, 0), /1024 regions/],
    [() => edges(mislabelled, 0), /labels/],
    [() => classify(undefined), /scene/],
    [() => propagate(scene, { alpha: 1 }), /alpha/],
    [() => propagate(scene, { depthSigma: 0 }), /depthSigma/],
    [() => propagate({ ...scene, probabilities: new Float32Array(3) }), /probabilities/],
    [() => enclose(patches, 0, [NaN]), /thresholds/],
  ]) {
    await assert.rejects(call, { code: 'invalid-argument', message });
  }
  await assert.rejects(explainEnclosure(image), { code: 'depth-required' });
});

test("explainPair tells a photo's depth from another scene's, and from its mask", async () => {
  const duck = await open(sample('duck.jpg'), sample('duck-depth.png'));
  const own = await explainPair(duck);
  const other = await explainPair(duck, sample('teapot-depth.png'));
  assert.deepEqual([own.isPhoto, own.isItsDepth, other.isItsDepth], [true, true, false]);
  assert.ok(own.agreement > 0.2 && Math.abs(other.agreement) < 0.1);
  assert.equal((await explainPair(duck, sample('duck-mask.png'))).isItsDepth, false);
  for (const name of ['aloe-depth.png', 'duck-mask.png']) {
    const expected = { isPhoto: false, agreement: 0, isItsDepth: false };
    assert.deepEqual(await explainPair(sample(name)), expected);
  }
});

test('a preview averages the photo, but keeps stored depths and holes', async () => {
  const { image, depth } = ballScene({ width: 180, height: 120 });
  depth.data[180 + 1] = 0;
  const picture = await open(image, depth);
  const [photo, values] = [await previewPhoto(picture, 60), await previewDepth(picture, 60)];
  assert.deepEqual([photo.width, photo.height, values.width, values.height], [60, 40, 60, 40]);
  const reds = [0, 1, 2, 180, 181, 182, 360, 361, 362].map((i) => image.data[4 * i]);
  assert.ok(Math.abs(photo.data[0] - reds.reduce((a, b) => a + b) / 9) <= 1);
  assert.deepEqual([values.data[0], values.data[61]], [NaN, depth.data[4 * 180 + 4]]);
  assert.equal(await previewDepth(await open(image), 60), null);
});
