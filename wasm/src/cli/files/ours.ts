// Telling the command's own files from everyone else's: pictures by their mark, and JSON and CSV
// by their keys.
import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { markTestFor } from './marks.ts';

const curveKeys = ['name', 'threshold', 'precision', 'recall', 'F', 'E'] as const;

const ownKeys = {
  boxes: ['image', 'width', 'height', 'method', 'confidence', 'depth', 'objects'],
  curves: curveKeys,
  curvesOfSeveralSets: ['dataset', ...curveKeys],
  scores: ['name', 'precision', 'recall', 'F', 'maxF', 'S', 'MAE', 'count'],
} as const;

/** Holds what a writer writes to the keys that its files are known by. */
export type Keyed<Kind extends keyof typeof ownKeys, Value> = Record<
  (typeof ownKeys)[Kind][number],
  Value
>;

function areOwn(keys: string[]): boolean {
  return Object.values(ownKeys).some((own) => String(own) === String(keys));
}

const keyTests: Record<string, ((file: Buffer) => boolean) | undefined> = {
  '.json': (file) => areOwn(Object.keys(JSON.parse(file.toString()) as object)),
  '.csv': (file) => areOwn((file.toString().split(/[\r\n]/, 1)[0] ?? '').split(',')),
};

/** Whether the command made this file, and it has not been changed. */
export function isOurs(file: string): boolean {
  const extension = path.extname(file).toLowerCase();
  const test = keyTests[extension] ?? markTestFor(extension);
  try {
    return test !== undefined && statSync(file).isFile() && test(readFileSync(file));
  } catch {
    return false;
  }
}
