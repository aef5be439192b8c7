#!/usr/bin/env node
// It ships as one bundle: loading each module would add a quarter to a run on one small picture.
import { createRequire } from 'node:module';
import { constants } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { demand } from '../arguments.ts';
import { messageOf } from '../error.ts';
import { detectCommand } from './detect/command.ts';
import { evalCommand } from './scoring/eval.ts';
import { experimentsCommand } from './scoring/experiments.ts';
import { warn } from './terminal.ts';

const help = `Usage: rgbd-saliency COMMAND [options]

Finds what stands out in a photo and its depth map.

  detect        write maps, masks, cut-outs, thumbnails or boxes
  eval          score a method, or anyone's maps, against true masks
  experiments   redo the published comparisons of methods and fusions

"rgbd-saliency COMMAND --help" lists a command's options.

Examples:
  rgbd-saliency detect photo.jpg depth.png -o map.png
  rgbd-saliency detect photos -o cutouts --as cutout
  rgbd-saliency eval NLPR --method lbe
`;

async function main([command, ...args]: string[]): Promise<void> {
  if (command === 'detect') return detectCommand(args);
  if (command === 'eval') return evalCommand(args);
  if (command === 'experiments') return experimentsCommand(args);
  if (command === '--version' || command === '-v') {
    const manifest = createRequire(import.meta.url)('../../../package.json') as { version: string };
    console.log(manifest.version);
    return;
  }
  demand(
    command === undefined || ['help', '--help', '-h'].includes(command),
    `"${command ?? ''}" is not a command. Use detect, eval or experiments.`,
  );
  process.stdout.write(help);
}

// V8 would optimise hundreds of functions that one picture has already finished with.
setFlagsFromString('--wasm-tiering-budget=200000000');

// A handler runs between two writes, so no output is left half done.
for (const signal of ['SIGINT', 'SIGTERM'] as const) {
  process.once(signal, () => process.exit(128 + constants.signals[signal]));
}
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may leave early.
  if (error.code === 'EPIPE') process.exit();
  warn(error.message);
  process.exit(2);
});

await main(process.argv.slice(2)).catch((error: unknown) => {
  // Some of parseArgs' messages have several lines.
  warn(messageOf(error).replaceAll('\n', ' '));
  process.exitCode = 2;
});
