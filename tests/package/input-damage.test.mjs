// Bad files get a clear error, and harm nothing.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { crc32, deflateSync } from 'node:zlib';
import { detect, readDepth, readImage } from 'rgbd-saliency';
import { loadCore } from '../../wasm/dist/runtime/core.js';
import { assertClose, draw, fixture, fixtureNames } from '../support/inputs.mjs';
import { seededRandom } from '../support/scenes.mjs';

const readerOf = (name) => (name.startsWith('photo') ? readImage : readDepth);
const oneOfEachKind = fixtureNames(
  /^(photo(-progressive|-restarts)?\.|depth(-layer|-tiled|-among-others)?\.|portrait|gray\.bmp)/,
);
const refusals = [
  'damaged-file',
  'unsupported-format',
  'too-large',
  'not-depth',
  'empty-depth',
  'size-mismatch',
];

/** The result, or null if the file was refused as it should be. */
function attempt(read, bytes) {
  return read(bytes).catch((error) => {
    assert.equal(error.name, 'SaliencyError');
    assert.ok(refusals.includes(error.code), `${error.code}: ${error.message}`);
    assert.match(error.message, /^The (photo|depth map|depth inside the depth map) /);
    return null;
  });
}

for (const name of oneOfEachKind) {
  const file = fixture(name);
  const read = readerOf(name);

  test(`${name}, cut anywhere, is refused or still whole`, async () => {
    const whole = await read(file);
    const step = name.endsWith('.jpg') ? 1 : name.endsWith('.heic') ? 97 : 13;
    for (let length = 1; length < file.length; length += step) {
      const result = await attempt(read, file.subarray(0, length));
      // A JPEG that loses its last few bits changes only in the last block's finest detail.
      if (result) assertClose(result, whole, file.length - length < 6 ? 0.5 : 0);
    }
  });

  test(`${name}, with bytes changed, is refused or read`, async () => {
    const random = seededRandom(file.length);
    for (let round = 0; round < (name.endsWith('.heic') ? 10 : 40); round++) {
      const changed = Buffer.from(file);
      for (let count = 0; count < 3; count++)
        changed[Math.floor(random() ** 3 * file.length)] = 256 * random();
      const result = await attempt(read, changed);
      if (result) assert.equal(result.data.length % (result.width * result.height), 0);
    }
  });
}

test('a JPEG needs all of its data, but not its end marker', async () => {
  for (const name of ['photo.jpg', 'photo-progressive.jpg', 'photo-restarts.jpg']) {
    assert.deepEqual(
      await readImage(fixture(name).subarray(0, -2)),
      await readImage(fixture(name)),
    );
  }
  const file = fixture('photo.jpg');
  const mended = Buffer.concat([file.subarray(0, -200), file.subarray(-2)]);
  await assert.rejects(readImage(mended), { code: 'damaged-file', message: /cut short/ });
});

function png(width, height, rows) {
  const word = (value) => Buffer.from(Uint32Array.of(value).buffer).reverse();
  const chunk = (type, data) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([word(data.length), body, word(crc32(body))]);
  };
  const header = Buffer.concat([word(width), word(height), Buffer.of(8, 0, 0, 0, 0)]);
  const chunks = [
    chunk('IHDR', header),
    chunk('IDAT', deflateSync(rows)),
    chunk('IEND', Buffer.of()),
  ];
  return Buffer.concat([fixture('photo.png').subarray(0, 8), ...chunks]);
}

/** The fixture with its first `from` replaced, both in hexadecimal. */
function edited(name, ...replacements) {
  const file = fixture(name);
  for (const [from, to] of replacements) file.write(to, file.indexOf(from, 0, 'hex'), 'hex');
  return file;
}

const hex = (text) => Buffer.from(text).toString('hex');
for (const [format, file] of Object.entries({
  PNG: png(20000, 20000, Buffer.alloc(1)),
  JPEG: edited('photo.jpg', ['0800180020', '084e204e20']),
  BMP: edited('photo.bmp', ['2000000018000000', '204e0000204e0000']),
  HEIC: edited('photo.heic', [hex('ispe'), hex('ispe') + '0000000000004e2000004e20']),
  GIF: edited('photo.gif', ['20001800', '204e204e']),
  PGM: Buffer.from('P5 20000 20000 255\n'),
  PFM: Buffer.from('Pf 20000 20000 -1\n'),
  NPY: edited('depth.npy', [hex('(24, 32)'), hex('(20000, 20000)}')]),
  TIFF: edited(
    'photo.tif',
    ['000103000100000020', '0001030001000000204e'],
    ['010103000100000018', '0101030001000000204e'],
  ),
  'embedded JPEG': edited(
    'portrait-apple.jpg',
    ...Array(2).fill(['000b0800200018', '000b084e204e20']),
  ),
})) {
  test(`a ${format} past the limit is refused from its header`, async () => {
    const { HEAPU8 } = await loadCore();
    await assert.rejects(readDepth(file), {
      code: 'too-large',
      message: /20000×20000.*120 megapixels/,
    });
    assert.notEqual(HEAPU8.length, 0, 'the heap grew');
  });
}

test('compressed data may not swell past the stated size', async () => {
  const { HEAPU8 } = await loadCore();
  await assert.rejects(readDepth(png(8, 8, Buffer.alloc(64e6))), {
    code: 'damaged-file',
    message: /swells/,
  });
  assert.notEqual(HEAPU8.length, 0, 'the heap grew');
});

const photo = fixture('photo.png');
for (const [kind, image, depth, code, message] of [
  ['an empty photo', Buffer.of(), null, 'empty-file', /photo/],
  ['a web page', photo, Buffer.from('<!doctype html>'), 'unsupported-format', /depth map is HTML/],
  ['an archive', photo, fixture('other.zip'), 'unsupported-format', /ZIP archive/],
  ['two arrays', photo, fixture('other-arrays.npz'), 'unsupported-format', /"left" and "right"/],
  ['a named text', new File(['hello'], 'a.jpg'), null, 'unsupported-format', /photo "a.jpg"/],
  ['depth of only holes', photo, draw(Uint16Array, 4, 3, () => 0), 'empty-depth', /no valid pixel/],
  ['a photo as depth', photo, fixture('photo.jpg'), 'not-depth', /colour picture/],
  ['measurements as the photo', fixture('depth.npy'), null, 'unsupported-format', /measurements/],
  ...['depth.png', 'depth.exr', 'gray.bmp', 'turbo.jpg'].map((name) => [
    `${name} before its photo`,
    fixture(name),
    photo,
    'swapped-inputs',
    /swapped/,
  ]),
  [
    'depth before a portrait',
    fixture('gray.png'),
    fixture('portrait.heic'),
    'swapped-inputs',
    /swapped/,
  ],
  ['a number as the photo', 5, null, 'invalid-argument', /photo/],
  [
    'too few values',
    photo,
    { width: 4, height: 3, data: new Uint8Array(5) },
    'invalid-argument',
    /needs 12/,
  ],
]) {
  test(`${kind} is ${code}`, () =>
    assert.rejects(detect(image, depth), { name: 'SaliencyError', code, message }));
}

test('running out of memory is named, and the next call works', async () => {
  const large = png(6000, 6000, Buffer.alloc(6001 * 6000));
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = () => {
    throw new RangeError('The device has no more.');
  };
  try {
    await assert.rejects(readImage(large), { code: 'out-of-memory' });
  } finally {
    WebAssembly.Memory.prototype.grow = grow;
  }
  assert.equal((await readImage(photo)).width, 32);
});

test("calls at the same time keep apart, and leave the caller's bytes alone", async () => {
  const names = fixtureNames(/^(photo|depth)\./);
  const files = names.map(fixture);
  const together = await Promise.allSettled(
    names.flatMap((name, i) => [
      readerOf(name)(files[i]),
      readerOf(name)(files[i].subarray(0, 20)),
    ]),
  );
  for (const [i, name] of names.entries()) {
    assert.deepEqual(files[i], fixture(name));
    assert.deepEqual(together[2 * i].value, await readerOf(name)(files[i]));
    assert.equal(together[2 * i + 1].status, 'rejected');
  }
});
