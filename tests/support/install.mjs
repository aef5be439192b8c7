// Installing the package as a user does: packed, and outside the checkout.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { folderWith } from './command.mjs';

export const root = path.join(import.meta.dirname, '..', '..');

/** Nothing of the checkout's own tools or npm settings may reach a user's project. */
export const userEnvironment = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(package|lifecycle)|NODE_TEST)/.test(name),
    ),
  ),
  PATH: process.env.PATH.split(path.delimiter)
    .filter((folder) => !folder.endsWith(path.join('node_modules', '.bin')))
    .join(path.delimiter),
  npm_config_local_prefix: undefined,
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_prefer_offline: 'true',
  npm_config_update_notifier: 'false',
  NEXT_TELEMETRY_DISABLED: '1',
};

/** Runs a program and returns its output. If it fails, the error holds that output. */
export function run(cwd, program, ...args) {
  try {
    return execFileSync(program, args, {
      cwd,
      env: userEnvironment,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  } catch (error) {
    error.message += `\n${error.stdout}`;
    throw error;
  }
}

let packed;

/**
 * npm's report on the tarball, with its path as `file`. It is packed from a copy without `prepare`,
 * which would compile wasm/dist again under the other tests.
 */
export function pack() {
  if (packed) return packed;
  const copy = copyProjectFiles(root, folderWith());
  cpSync(`${root}/wasm/dist`, `${copy}/wasm/dist`, { recursive: true });
  const scripts = { ...manifest.scripts, prepare: undefined };
  writeFileSync(`${copy}/package.json`, JSON.stringify({ ...manifest, scripts }));
  const [report] = Object.values(JSON.parse(run(copy, 'npm', 'pack', '--json')));
  return (packed = { ...report, file: path.join(copy, report.filename) });
}

/** Copies the project's files under `from`, but nothing that was installed or built there. */
export function copyProjectFiles(from, folder) {
  const listing = run(from, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of listing.split('\0').filter(Boolean)) {
    const source = path.join(from, file);
    // git also lists a file whose removal has not been staged.
    if (existsSync(source)) cpSync(source, path.join(folder, file));
  }
  return folder;
}

/** A copy of an example, with the tarball installed in it. */
export function installExample(name) {
  const folder = copyProjectFiles(path.join(root, 'examples', name), folderWith());
  run(folder, 'npm', 'install', '--include=dev', `rgbd-saliency@file:${pack().file}`);
  return folder;
}
