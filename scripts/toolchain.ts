// Each function puts its tools on this process's PATH, after installing them if need be.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { cache, isInstalled, outputOf, prependToPath, root, run } from './shell.ts';

const emscriptenVersion = '4.0.9';

/** CMake, Ninja, the linters and the training code's libraries. */
export function usePythonTools(): void {
  const environment = path.join(cache, 'python');
  const lists = ['scripts/requirements.txt', 'weights/requirements.txt'];
  const wanted = lists.map((list) => readFileSync(path.join(root, list), 'utf8')).join('');
  const stamp = path.join(environment, 'installed.txt');
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== wanted) {
    const python = path.join(environment, 'bin', 'python');
    if (!existsSync(python)) run('python3', ['-m', 'venv', environment]);
    run(python, ['-m', 'pip', 'install', '--quiet', 'uv']);
    run(python, ['-m', 'uv', 'pip', 'install', '--quiet', ...lists.flatMap((l) => ['-r', l])]);
    writeFileSync(stamp, wanted);
  }
  prependToPath(path.join(environment, 'bin'));
}

function hasSuitableEmscripten(): boolean {
  if (!isInstalled('emcc')) return false;
  const version = outputOf('emcc', ['-dumpversion']);
  return version.localeCompare(emscriptenVersion, 'en', { numeric: true }) >= 0;
}

function condaEnvironment(name: string, version: string, program: string): string {
  const folder = path.join(cache, name);
  if (existsSync(path.join(folder, 'bin', program))) return folder;
  const conda = ['micromamba', 'mamba', 'conda'].find(isInstalled);
  if (!conda) {
    throw new Error(
      `Put emcc ${emscriptenVersion} or later on PATH (emsdk), or install micromamba to have it fetched.`,
    );
  }
  run(conda, ['create', '-q', '-y', '-p', folder, '-c', 'conda-forge', `${name}=${version}`]);
  return folder;
}

export function useEmscripten(): void {
  if (hasSuitableEmscripten()) return;
  const emscripten = condaEnvironment('emscripten', emscriptenVersion, 'emcc');
  // The Binaryen that comes with conda-forge's Emscripten does not suit it.
  process.env.EM_BINARYEN_ROOT = condaEnvironment('binaryen', '121', 'wasm-opt');
  process.env.EMSDK_PYTHON = path.join(emscripten, 'bin', 'python');
  prependToPath(path.join(emscripten, 'lib', `emscripten-${emscriptenVersion}`));
}

export function useBrowsers(): void {
  const webKit = [
    { names: ['WebKitWebDriver'], debian: 'webkit2gtk-driver' },
    { names: ['xvfb-run'], debian: 'xvfb' },
    { names: ['xauth'], debian: 'xauth' },
  ];
  const missing = [
    { names: [process.env.CHROMIUM ?? 'chromium', 'google-chrome'], debian: 'chromium' },
    { names: [process.env.FIREFOX ?? 'firefox', 'firefox-esr'], debian: 'firefox-esr' },
    ...(process.platform === 'linux' ? webKit : []),
  ]
    .filter(({ names }) => !names.some(isInstalled))
    .map(({ debian }) => debian);
  if (missing.length === 0) return;
  if (process.getuid?.() !== 0 || !isInstalled('apt-get')) {
    throw new Error(
      `Install ${missing.join(' and ')}. CHROMIUM and FIREFOX may give those two's paths.`,
    );
  }
  run('apt-get', ['update', '-qq']);
  run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...missing]);
}
