// npm run check [STAGE...]: every check, or only the named ones.
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import {
  builtFolder,
  compileTests,
  compileTrainingLibrary,
  compileWasm,
  hashFile,
  sourcesHash,
} from './compile.ts';
import { projectFiles, root, run } from './shell.ts';
import { tidy } from './tidy.ts';
import { useBrowsers, usePythonTools } from './toolchain.ts';

/** Each file of browser tests starts a browser, so memory sets a limit too. */
const filesAtOnce = Math.min(availableParallelism(), 4);

function nodeTests(folder: string, checkout = root): void {
  const options = [
    `--test-concurrency=${filesAtOnce}`,
    '--test-timeout=900000',
    '--test-reporter=spec',
  ];
  run('node', ['--test', ...options, ...projectFiles(`tests/${folder}/*.test.mjs`)], checkout);
}

const stages: Record<string, () => void | Promise<void>> = {
  format() {
    run('clang-format', ['--dry-run', '--Werror', ...projectFiles('*.cpp', '*.h')]);
    run('ruff', ['format', '--check', '--quiet']);
    run('prettier', ['--check', '--log-level=warn', '.']);
  },
  lint() {
    run('eslint', []);
    run('ruff', ['check']);
  },
  types() {
    for (const project of projectFiles(
      'wasm/tsconfig.json',
      'web/tsconfig.json',
      'scripts/tsconfig.json',
    )) {
      run('tsc', ['-p', project, '--noEmit']);
    }
    run('mypy', []);
  },
  fresh() {
    if (readFileSync(path.join(builtFolder, hashFile), 'utf8').trim() !== sourcesHash()) {
      throw new Error('wasm/built was made from other sources. Run "npm run build" and commit it.');
    }
  },
  native() {
    run('ctest', ['--test-dir', compileTests(), '--output-on-failure', '--parallel']);
  },
  package() {
    nodeTests('package');
  },
  training() {
    compileTrainingLibrary();
    run('pytest', ['--quiet']);
  },
  browser() {
    useBrowsers();
    nodeTests('browser');
  },
  // The package's tests again, in a copy whose wasm is built here and now.
  rebuild() {
    const copy = path.join(root, 'build', 'rebuilt');
    rmSync(copy, { recursive: true, force: true });
    for (const file of [...projectFiles(), 'wasm/dist']) {
      cpSync(path.join(root, file), path.join(copy, file), { recursive: true });
    }
    compileWasm(path.join(copy, 'wasm', 'built'));
    nodeTests('package', copy);
  },
  tidy,
};

usePythonTools();
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(stages);
for (const name of names) {
  const stage = stages[name];
  if (!stage) throw new Error(`Choose stages from: ${Object.keys(stages).join(', ')}.`);
  console.log(`\n== ${name}`);
  await stage();
}
