// Writing files without harming any.
import { lstatSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { demand } from '../arguments.ts';
import { isFolder } from './folders.ts';
import { isOurs, marked } from './marks.ts';
import { foldName, stemOf } from './names.ts';

/** The same for every path to one file, through links or in another letter case. */
function identityOf(file: string): string | undefined {
  try {
    const { dev, ino } = statSync(file, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}

export function isSameFile(a: string, b: string): boolean {
  return identityOf(a) === identityOf(b);
}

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
  demand(
    false,
    `"${first}" is in the way${more}: it is not this command's own, unchanged output. ` +
      'Choose another place, or give --force to replace it.',
  );
}

/** Returns a function that names each input's output. Inputs with one stem keep their extensions. */
export function outputNamer(inputs: string[], extension: string): (input: string) => string {
  const uses = new Map<string, number>();
  for (const stem of inputs.map(stemOf).map(foldName)) uses.set(stem, (uses.get(stem) ?? 0) + 1);
  return (input) => {
    if (uses.get(foldName(stemOf(input))) === 1) return stemOf(input) + extension;
    let stem = path.basename(input);
    for (let copy = 2; uses.has(foldName(stem)); copy++) stem = `${path.basename(input)}-${copy}`;
    uses.set(foldName(stem), 1);
    return stem + extension;
  };
}

/** Writes the whole file or nothing. It does not wait, so a signal's handler cannot cut in. */
export function writeWhole(file: string, content: Uint8Array | string, force: boolean): void {
  const folder = path.dirname(path.normalize(file));
  const draft = path.join(folder, `.rgbd-saliency-${crypto.randomUUID()}`);
  mkdirSync(folder, { recursive: true });
  // A long run gives a file time to appear after the first look.
  if (!force) protectOthersFiles([file]);
  try {
    writeFileSync(draft, marked(path.extname(file), content), { flag: 'wx' });
    renameSync(draft, path.normalize(file));
  } finally {
    rmSync(draft, { force: true });
  }
}
