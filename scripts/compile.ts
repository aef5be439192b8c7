import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { isInstalled, projectFiles, root, run } from './shell.ts';
import { sourceArguments } from './sources.ts';
import { useEmscripten, usePythonTools } from './toolchain.ts';

export const builtFolder = path.join(root, 'wasm', 'built');
export const hashFile = 'sources.sha256';

function compile(name: string, settings: string[], targets: string[], cmake = ['cmake']): string {
  usePythonTools();
  const folder = path.join(root, 'build', name);
  const launchers = isInstalled('ccache')
    ? ['C', 'CXX'].map((language) => `-DCMAKE_${language}_COMPILER_LAUNCHER=ccache`)
    : [];
  const [program = '', ...prefix] = cmake;
  const common = ['-G', 'Ninja', '--log-level=WARNING', '-Wno-deprecated', '-Wno-unused-cli'];
  const options = ['-DCMAKE_EXPORT_COMPILE_COMMANDS=ON', ...launchers, ...sourceArguments()];
  run(program, [...prefix, '-B', folder, ...common, ...options, ...settings]);
  run('ninja', ['-C', folder, '--quiet', `-j${availableParallelism()}`, ...targets]);
  return folder;
}

/** Builds the C++ tests, or only the named ones, and returns their folder. */
export function compileTests(names: string[] = []): string {
  return compile('tests', ['-DRGBD_TESTS=ON'], names);
}

export function compileTrainingLibrary(): void {
  compile('training', ['-DRGBD_TRAINING=ON'], []);
}

/** Identifies what the wasm is made from. The binaries themselves differ between compilers. */
export function sourcesHash(): string {
  const hash = createHash('sha256');
  for (const file of projectFiles(
    'CMakeLists.txt',
    'cmake',
    'cpp',
    'wasm/bindings',
    'wasm/codecs',
  )) {
    hash.update(file).update(readFileSync(path.join(root, file)));
  }
  return hash.digest('hex');
}

/** Builds both wasm variants into `output`. A quick build lets simd128 stand in for both. */
export function compileWasm(output: string, quick = false): void {
  useEmscripten();
  mkdirSync(output, { recursive: true });
  const build = (name: string, relaxed: boolean): string => {
    const settings = [`-DRGBD_RELAXED_SIMD=${relaxed}`, `-DRGBD_QUICK_LINK=${quick}`];
    return path.join(compile(name, settings, [], ['emcmake', 'cmake']), 'wasm', 'bindings', name);
  };
  const simd128 = build('simd128', false);
  const relaxed = quick ? simd128 : build('relaxed', true);
  for (const [name, stem] of Object.entries({ simd128, relaxed })) {
    copyFileSync(`${stem}.js`, path.join(output, `${name}.js`));
    copyFileSync(`${stem}.wasm`, path.join(output, `${name}.wasm`));
    copyFileSync(`${simd128}.d.ts`, path.join(output, `${name}.d.ts`));
  }
  for (const codec of ['webp', 'tiff', 'exr', 'avif', 'jpeg_encoder', 'webp_encoder']) {
    const file = `${codec}.wasm`;
    copyFileSync(path.join(simd128, '..', '..', 'codecs', file), path.join(output, file));
  }
  writeFileSync(path.join(output, hashFile), `${quick ? 'quick build' : sourcesHash()}\n`);
}
