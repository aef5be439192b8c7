import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';

export const root = path.join(import.meta.dirname, '..');

/** Downloaded tools and sources, shared by all checkouts. */
export const cache =
  process.env.RGBD_SALIENCY_CACHE ?? path.join(homedir(), '.cache', 'rgbd-saliency');

/** Runs a program in view of the user, and throws if it fails. */
export function run(program: string, args: string[], cwd = root): void {
  execFileSync(program, args, { cwd, stdio: 'inherit' });
}

export function outputOf(program: string, args: string[]): string {
  return execFileSync(program, args, { cwd: root, encoding: 'utf8' }).trim();
}

export function isInstalled(program: string): boolean {
  return spawnSync(program, ['--version']).status === 0;
}

export function prependToPath(folder: string): void {
  process.env.PATH = `${folder}${path.delimiter}${process.env.PATH ?? ''}`;
}

/** The project's own files that match the git patterns, committed or not. */
export function projectFiles(...patterns: string[]): string[] {
  const args = ['ls-files', '--cached', '--others', '--exclude-standard', '--', ...patterns];
  // git also lists a file whose removal has not been staged.
  const exists = (file: string): boolean => file !== '' && existsSync(path.join(root, file));
  return outputOf('git', args).split('\n').filter(exists).sort();
}
