// Writing files without harming any.
import { lstatSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { demand, refuse } from '../../arguments.ts';
import { identityOf, isFolder } from './folders.ts';
import { marked } from './marks.ts';
import { foldName, pathStemOf } from './names.ts';
import { isOurs } from './ours.ts';

export function protectInputs(inputs: string[], outputs: string[]): void {
  const identities = new Set(inputs.map(identityOf));
  identities.delete(undefined);
  for (const output of outputs) {
    demand(
      !identities.has(identityOf(output)),
      `"${output}" is an input. Choose another place for the output.`,
    );
  }
}

/** Whether writing there would destroy something. A folder cannot be written over. */
function isForeign(file: string): boolean {
  if (!isFolder(path.dirname(file))) return false;
  const found = lstatSync(file, { throwIfNoEntry: false });
  if (!found || found.isDirectory() || (found.isFile() && found.size === 0)) return false;
  return !isOurs(file);
}

/** Throws if a file that is not the command's own lies where an output would go. */
export function protectOthersFiles(outputs: string[]): void {
  const [first, ...others] = outputs.map((file) => path.normalize(file)).filter(isForeign);
  if (first === undefined) return;
  const more = others.length > 0 ? `, and so are ${others.length} more` : '';
  refuse(
    `"${first}" is in the way${more}: it is not this command's own, unchanged output. ` +
      'Choose another place, or give --force to replace it.',
  );
}

/** Returns a function that names each input's output. Inputs with one stem keep their extensions. */
export function outputNamer(inputs: string[], extension: string): (input: string) => string {
  const uses = new Map<string, number>();
  for (const stem of inputs.map(pathStemOf).map(foldName))
    uses.set(stem, (uses.get(stem) ?? 0) + 1);
  return (input) => {
    if (uses.get(foldName(pathStemOf(input))) === 1) return pathStemOf(input) + extension;
    let stem = input;
    for (let copy = 2; uses.has(foldName(stem)); copy++) stem = `${input}-${copy}`;
    uses.set(foldName(stem), 1);
    return stem + extension;
  };
}

/** What this run has written. A link among the outputs' folders can lead two names to one file. */
const written = new Set<string | undefined>();

/** Writes the whole file or nothing. It does not wait, so a signal's handler cannot cut in. */
export function writeWhole(file: string, content: Uint8Array | string, force: boolean): void {
  const folder = path.dirname(path.normalize(file));
  const draft = path.join(folder, `.rgbd-saliency-${Math.random().toString(36).slice(2)}`);
  mkdirSync(folder, { recursive: true });
  const identity = identityOf(file);
  demand(!identity || !written.has(identity), 'This run has written another result there.');
  // A long run gives a file time to appear after the first look.
  if (!force) protectOthersFiles([file]);
  try {
    writeFileSync(draft, marked(path.extname(file), content), { flag: 'wx' });
    renameSync(draft, path.normalize(file));
    written.add(identityOf(file));
  } finally {
    rmSync(draft, { force: true });
  }
}
