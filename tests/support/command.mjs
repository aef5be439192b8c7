import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { toPng } from 'rgbd-saliency';
import { ballScene } from './scenes.mjs';

export const commandScript = fileURLToPath(import.meta.resolve('../../wasm/dist/cli/main.js'));

/** A new folder outside the checkout with these files. It is removed when the process ends. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(path.join(tmpdir(), 'rgbd-saliency-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  process.setMaxListeners(process.getMaxListeners() + 1);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

/** Runs the command line in a folder. The words of `line` are its arguments, then `more`. */
export function command(cwd, line, ...more) {
  const args = [commandScript, ...line.split(' '), ...more];
  return spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
}

/** Runs a command that must end well, and returns what it printed. */
export function succeed(cwd, line) {
  const { status, stdout, stderr } = command(cwd, line);
  assert.equal(status, 0, `${line}: ${stderr}`);
  return { stdout, stderr };
}

/** The sorted paths of all files in and below a folder. */
export function filesIn(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => path.relative(folder, path.join(entry.parentPath, entry.name)))
    .sort();
}

/** A ball scene as PNG files. Near is white in its depth. */
export async function ballFiles(settings) {
  const { image, depth, mask } = ballScene(settings);
  const nearness = { ...depth, data: Float32Array.from(depth.data, (value) => 1000 / value) };
  return { photo: await toPng(image), depth: await toPng(nearness), mask: await toPng(mask) };
}
