import { existsSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { demand } from '../arguments.ts';
import { defaultMethod } from '../detect.ts';
import { messageOf } from '../error.ts';
import type { Method } from '../types.ts';
import { planBatch, standardOutput } from './batch.ts';
import { Confidences } from './confidences.ts';
import { isFolder } from './folders.ts';
import { sharedHelp, sharedOptions, toChoice, toCount, toDetectOptions } from './options.ts';
import { Pool } from './pool.ts';
import { extensionOf, type Product, products, type Size } from './products.ts';
import { type Reason, reasons } from './sorting.ts';
import { fail, warn } from './terminal.ts';
import { protectInputs, protectOthersFiles, writeWhole } from './write.ts';

const productNames = Object.keys(products).join(', ');

const help = `Usage: rgbd-saliency detect IMAGE [DEPTH] -o OUTPUT [options]

IMAGE and DEPTH are files, or folders whose files are paired by name.
Without DEPTH, depth is looked for inside the photo, and in a folder also beside it.

  -o, --output PATH      a file, a folder, or - for standard output
      --as KIND          ${productNames}
                         (default: map, or boxes for a .json file)
      --size WxH         a thumbnail's size (default: 256x256)
      --max-size N       the longer side of a smaller map or mask
      --skip-existing    leave out photos whose output is already there
  -m, --method NAME      default: ${defaultMethod}; semantic-fusion is slower and better
      --box X,Y,W,H      find the object in this box, in the photo's pixels
      --point X,Y        a point on the object to find (may be repeated)
      --not X,Y          a point that is not on it (may be repeated)
${sharedHelp}

Examples:
  rgbd-saliency detect photo.jpg depth.png -o map.png
  rgbd-saliency detect portrait.heic -o cutout.png --as cutout
  rgbd-saliency detect photo.jpg -o cutout.png --as cutout --point 320,240
  rgbd-saliency detect photo.jpg -o - --as boxes
  rgbd-saliency detect photos depth -o masks --as mask --skip-existing

Exit status: 0 if all went well, 1 if some files failed, 2 for a fault in the command.
`;

const options = {
  ...sharedOptions,
  output: { type: 'string', short: 'o' },
  as: { type: 'string' },
  size: { type: 'string' },
  'max-size': { type: 'string' },
  'skip-existing': { type: 'boolean' },
  method: { type: 'string', short: 'm' },
  box: { type: 'string' },
  point: { type: 'string', multiple: true },
  not: { type: 'string', multiple: true },
} as const;

function toProduct(name: string | undefined, output: string): Product {
  if (name === undefined) return /\.json$/i.test(output) ? 'boxes' : 'map';
  demand(Object.hasOwn(products, name), `--as takes one of: ${productNames}.`);
  return name as Product;
}

function toSize(text = '256x256'): Size {
  const [, width, height = width] = /^([1-9]\d*)(?:[x×]([1-9]\d*))?$/i.exec(text) ?? [];
  demand(width !== undefined, `--size takes a width and a height, such as 320x180, not "${text}".`);
  return { width: Number(width), height: Number(height) };
}

/** Returns whether it could. */
function write(file: string, content: Uint8Array | string, force: boolean): boolean {
  try {
    if (file === standardOutput) process.stdout.write(content);
    else writeWhole(file, content, force);
    return true;
  } catch (error) {
    fail(`${file}: It cannot be written: ${messageOf(error)}`);
    return false;
  }
}

function passOver(file: string, reason: Reason): void {
  warn(`${file}: Passed over: ${reasons[reason]}.`);
}

export async function detectCommand(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    options,
    allowPositionals: true,
    allowNegative: true,
  });
  if (values.help) return void process.stdout.write(help);
  const [image, depth] = positionals;
  const { output = '', 'color-only': colorOnly = false, force = false } = values;
  demand(
    image !== undefined && positionals.length <= 2,
    'Name one photo and at most one depth map, or folders of them.',
  );
  for (const place of positionals) demand(existsSync(place), `"${place}" does not exist.`);
  demand(output !== '', 'Say where to write, with -o.');
  const product = toProduct(values.as, output);
  const extension = extensionOf(product);
  const size = toSize(values.size);
  const maxSize = toCount('max-size', values['max-size']);
  demand(values.size === undefined || product === 'thumbnail', '--size is for --as thumbnail.');
  demand(!maxSize || ['map', 'mask'].includes(product), '--max-size is for a map or a mask.');
  demand(
    output !== standardOutput || product === 'boxes' || !process.stdout.isTTY,
    'A PNG cannot be shown on a terminal. Name a file with -o.',
  );
  const settings = {
    ...toDetectOptions(values),
    ...toChoice(values),
    method: values.method as Method,
    maxSize,
  };

  const batch = await planBatch({ image, depth, output, extension, colorOnly });
  const written = [...(isFolder(image) ? [path.normalize(output)] : []), ...batch.outputs.values()];
  protectInputs([...batch.inputs, values.weights ?? ''], written);
  const photos = [...batch.outputs]
    .filter(([, file]) => !(values['skip-existing'] && existsSync(file)))
    .map(([photo]) => photo);
  const outputOf = (photo: string): string => batch.outputs.get(photo) ?? standardOutput;
  if (!force && output !== standardOutput) protectOthersFiles(photos.map(outputOf));

  const pool = new Pool(photos.length, toCount('jobs', values.jobs));
  const isCustom = (values.method ?? values.weights ?? values.without) !== undefined;
  if (isCustom) await pool.run((thread) => thread.checkOptions(settings, !colorOnly));
  const results = pool.map('detect', photos, (photo, thread) => {
    const files = { photo, depth: colorOnly ? null : batch.depthOf(photo) };
    const isDoubted = batch.isMixed && typeof files.depth !== 'string';
    return thread.makeProduct(files, settings, { product, size, isDoubted });
  });

  const counts = { done: 0, withDepth: 0, notPhotos: 0 };
  const confidences = new Confidences();
  for await (const [photo, outcome] of results) {
    if ('passedOver' in outcome) {
      passOver(photo, outcome.passedOver);
      counts.notPhotos++;
    } else if (write(outputOf(photo), outcome.content, force)) {
      counts.done++;
      counts.withDepth += Number(outcome.hadDepth);
      confidences.add(photo, outcome);
    }
  }
  if (!isFolder(image)) {
    if (output !== standardOutput) process.stdout.write(confidences.line('Confidence'));
    confidences.nameDoubtful();
    return;
  }
  for (const [file, reason] of batch.passedOver) passOver(file, reason);
  demand(counts.notPhotos < batch.outputs.size, `"${image}" holds no photos.`);
  const skipped = batch.outputs.size - photos.length;
  process.stdout.write(
    `${counts.done} ${counts.done === 1 ? 'photo' : 'photos'} done, ${counts.withDepth} with depth` +
      `${skipped > 0 ? `; ${skipped} skipped` : ''}.\n${confidences.line('Mean confidence')}`,
  );
  confidences.nameDoubtful();
}
