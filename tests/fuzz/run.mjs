// npx tsx tests/fuzz/run.mjs [SECONDS] [TARGET...]
// It needs Clang 19 or later with libFuzzer. Set CC and CXX if that is not clang and clang++.
import { copyFileSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { projectFiles, root, run } from '../../scripts/shell.ts';
import { sourceArguments } from '../../scripts/sources.ts';
import { usePythonTools } from '../../scripts/toolchain.ts';

const targets = {
  jpeg: { program: 'parse', seeds: ['p*.jpg', 'inks.jpg'] },
  png: { program: 'parse', seeds: ['*.png', '*.bmp', '*.gif'] },
  netpbm: { program: 'parse', seeds: ['*.p?m'] },
  npy: { program: 'parse', seeds: ['*.np?'] },
  depth: { program: 'interpret', seeds: ['*.npy', '*.p?m', '*.bmp', '*.gif'] },
  weights: { program: 'weights', seeds: ['../*.safetensors'], longest: 16384 },
};

const [seconds = '600', ...chosen] = process.argv.slice(2);
const folder = path.join(root, 'build', 'fuzz');
process.env.CC ??= 'clang';
process.env.CXX ??= 'clang++';
process.env.ASAN_OPTIONS = 'allocator_may_return_null=1:max_allocation_size_mb=32';
usePythonTools();
run('cmake', [
  '-S',
  'tests/fuzz',
  '-B',
  folder,
  '-G',
  'Ninja',
  '-Wno-deprecated',
  ...sourceArguments(),
]);

for (const name of chosen.length > 0 ? chosen : Object.keys(targets)) {
  const target = targets[name];
  if (!target) throw new Error(`Choose targets from: ${Object.keys(targets).join(', ')}.`);
  run('ninja', ['-C', folder, target.program]);
  const corpus = path.join(folder, 'corpus', name);
  mkdirSync(corpus, { recursive: true });
  for (const seed of projectFiles(
    ...target.seeds.map((seeds) => `tests/fixtures/inputs/${seeds}`),
  )) {
    copyFileSync(path.join(root, seed), path.join(corpus, path.basename(seed)));
  }
  const limits = [
    `-max_total_time=${seconds}`,
    `-max_len=${target.longest ?? 8192}`,
    '-malloc_limit_mb=4000',
  ];
  run(path.join(folder, target.program), [corpus, ...limits, '-print_final_stats=1'], folder);
}
