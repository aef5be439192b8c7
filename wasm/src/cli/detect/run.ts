// The arguments of `detect`, read into what is to be done.
import { parseArgs } from 'node:util';
import { demand } from '../../arguments.ts';
import type { DetectOptions } from '../../detect-options.ts';
import { defaultMethod } from '../../model.ts';
import type { Method } from '../../types.ts';
import { sharedHelp, sharedOptions, toChoice, toCount, toDetectOptions } from '../options.ts';
import { defaultThreadCount } from '../pool.ts';
import { type Batch, planBatch, standardOutput } from './batch.ts';
import { checkFileName, completeTrim, orderOptions, toOrder } from './order.ts';
import { type Order, products } from './products.ts';

export const help = `Usage: rgbd-saliency detect IMAGE [DEPTH] -o OUTPUT [options]
       rgbd-saliency detect FILE... -o FOLDER/ [options]

IMAGE and DEPTH are files, or folders whose files are paired by name.
Without DEPTH, depth is looked for inside the photo, and among several files also beside it.

What to write:
  -o, --output PATH      a file, a folder, or - for standard output
      --as KIND          ${Object.keys(products).join(', ')}
                         (default: map, or boxes for a .json file)
      --format NAME      png, jpg or webp (default: the file's ending, or png)
      --quality N        of jpg and webp, from 1 to 100 (default: 85)
      --max-size N       the longest side
      --size WxH         a cut-out's exact size, or a thumbnail's (default: 256x256)
      --background COLOR behind a cut-out: white, black, or such as f0ece4
      --trim [MARGIN]    crop a cut-out to its object, with a margin such as 5%
      --strength N       of the blur, from 0 to 4 (default: 1)
      --camera FX,FY,CX,CY  give each of the boxes its position in space

Which photos:
  -r, --recursive        those in subfolders too
      --sequence         each folder's are the frames of a video
      --skip-existing    leave out those whose output is already there

How to find the object:
  -m, --method NAME      default: ${defaultMethod}; semantic-fusion is slower and better
      --box X,Y,W,H      find the object in this box, in the photo's pixels
      --point X,Y        a point on the object to find (may be repeated)
      --not X,Y          a point that is not on it (may be repeated)
${sharedHelp}

Examples:
  rgbd-saliency detect photo.jpg depth.png -o map.png
  rgbd-saliency detect portrait.heic -o portrait.jpg --as blur
  rgbd-saliency detect photo.jpg -o cutout.png --as cutout --point 320,240
  rgbd-saliency detect photos -o shop --as cutout --trim 5% --size 800x800 --background white --format webp
  rgbd-saliency detect frames depth -o - --as boxes --sequence --camera 525,525,320,240

Exit status: 0 if all went well, 1 if some files failed, 2 for a fault in the command.
`;

const options = {
  ...sharedOptions,
  ...orderOptions,
  output: { type: 'string', short: 'o' },
  recursive: { type: 'boolean', short: 'r' },
  sequence: { type: 'boolean' },
  'skip-existing': { type: 'boolean' },
  method: { type: 'string', short: 'm' },
  box: { type: 'string' },
  point: { type: 'string', multiple: true },
  not: { type: 'string', multiple: true },
} as const;

export interface Run {
  batch: Batch;
  order: Order;
  settings: DetectOptions;
  colorOnly: boolean;
  isSequence: boolean;
  /** Whether the results go to standard output. */
  isPrinted: boolean;
  skipsExisting: boolean;
  force: boolean;
  threadCount: number;
}

/** Gives nothing if only help is wanted. */
export async function readRun(args: string[]): Promise<Run | undefined> {
  const { values, positionals: paths } = parseArgs({
    args: completeTrim(args),
    options,
    allowPositionals: true,
    allowNegative: true,
  });
  if (values.help) return undefined;
  const { output = '', 'color-only': colorOnly = false, recursive: isRecursive = false } = values;
  demand(output !== '', 'Say where to write, with -o.');
  const order = toOrder(values, output);
  demand(!(order.camera && colorOnly), '--camera needs depth, so leave out --color-only.');
  const isPrinted = output === standardOutput;
  demand(
    !isPrinted || order.format === 'json' || !process.stdout.isTTY,
    'A picture cannot be shown on a terminal. Name a file with -o.',
  );
  const settings = {
    ...toDetectOptions(values),
    ...toChoice(values),
    method: values.method as Method,
  };
  const isWholeWebp = order.format === 'webp' && !order.size && !order.maxSize;
  const threadCount =
    toCount('jobs', values.jobs) ?? defaultThreadCount(isWholeWebp ? 'wholeWebp' : 'usual');
  const otherInputs = [values.weights ?? ''];
  const extension = `.${order.format}`;
  const batch = await planBatch({ paths, output, extension, isRecursive, otherInputs });
  if (batch.isOnePicture)
    for (const shot of batch.shots.values()) checkFileName(shot.output, order);
  order.isLine = isPrinted && !batch.isOnePicture;

  const { force = false, sequence: isSequence = false } = values;
  const skipsExisting = !isPrinted && values['skip-existing'] === true;
  return {
    batch,
    order,
    settings,
    colorOnly,
    isSequence,
    isPrinted,
    skipsExisting,
    force,
    threadCount,
  };
}
