// The package as npm delivers it: from a tarball, a git URL or a path.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import ts from 'typescript';
import manifest from '../../package.json' with { type: 'json' };
import { ballFiles, folderWith } from '../support/command.mjs';
import { copyProjectFiles, pack, root, run } from '../support/install.mjs';

const { photo, depth } = await ballFiles();
const entries = Object.keys(manifest.exports)
  .filter((entry) => entry !== './package.json')
  .map((entry) => entry.replace('.', manifest.name));

function projectWith(source) {
  const folder = folderWith({ 'package.json': '{}', 'photo.png': photo, 'depth.png': depth });
  run(folder, 'npm', 'install', source);
  return folder;
}

function assertWorks(folder) {
  const line = '--no rgbd-saliency detect photo.png depth.png -o - --as boxes';
  assert.equal(JSON.parse(run(folder, 'npx', ...line.split(' '))).objects.length, 1);
}

/** What a fresh clone holds, as of the files that are here now. */
function freshClone() {
  const folder = copyProjectFiles(root, folderWith());
  cpSync(`${root}/wasm/built`, `${folder}/wasm/built`, { recursive: true });
  return folder;
}

const project = projectWith(pack().file);

test('the tarball is small, and passes publint and arethetypeswrong', () => {
  const { size, file } = pack();
  assert.ok(size <= 20e6, `${size} bytes`);
  run(root, 'node_modules/.bin/publint', '--strict', file);
  run(root, 'node_modules/.bin/attw', file);
});

test('installing it runs no script, and brings the command', () => {
  const { packages } = JSON.parse(readFileSync(`${project}/package-lock.json`));
  assert.deepEqual(
    Object.keys(packages).filter((name) => packages[name].hasInstallScript),
    [],
  );
  assertWorks(project);
});

test('require() works', { skip: !process.features.require_module }, () => {
  const script = `${JSON.stringify(entries)}.forEach(require);
    require('rgbd-saliency/worker').detect('photo.png').then((map) => console.log(map.width));`;
  writeFileSync(`${project}/main.cjs`, script);
  assert.equal(Number(run(project, 'node', 'main.cjs')), 160);
});

test('importing touches no DOM and loads nothing', () => {
  const script = `const touched = [];
    process.getBuiltinModule = (name) => touched.push(name);
    for (const name of ['window', 'document', 'fetch', 'Worker', 'OffscreenCanvas', 'WebAssembly']) {
      Object.defineProperty(globalThis, name, { get: () => touched.push(name) });
    }
    for (const entry of ${JSON.stringify(entries)}) await import(entry);
    console.log(JSON.stringify(touched));`;
  assert.deepEqual(JSON.parse(run(project, 'node', '--input-type=module', '-e', script)), []);
});

for (const [place, settings] of Object.entries({
  'a browser': { lib: ['es2022', 'dom'], types: [], module: 'preserve' },
  Node: {
    lib: ['es2022'],
    types: ['node'],
    typeRoots: [`${root}/node_modules/@types`],
    module: 'nodenext',
  },
})) {
  test(`the typings serve ${place}, document every export, and hide Emscripten`, () => {
    const file = `${project}/main.mts`;
    const misuse = '// @ts-expect-error\nentry0.detect(1);';
    writeFileSync(
      file,
      [...entries.map((e, i) => `import * as entry${i} from '${e}';`), misuse].join('\n'),
    );
    const { options } = ts.convertCompilerOptionsFromJson({ ...settings, strict: true }, project);
    const program = ts.createProgram([file], options);
    const ours = program
      .getSourceFiles()
      .filter(({ fileName }) => fileName.includes('/rgbd-saliency-'));
    const faults = ours.flatMap((source) => program.getSemanticDiagnostics(source));
    assert.deepEqual(
      faults.map((fault) => ts.flattenDiagnosticMessageText(fault.messageText, ' ')),
      [],
    );
    assert.deepEqual(
      ours.map(({ fileName }) => fileName).filter((name) => name.includes('/built/')),
      [],
    );

    const checker = program.getTypeChecker();
    const imports = program.getSourceFile(file).statements.filter(ts.isImportDeclaration);
    const undocumented = imports
      .flatMap((line) =>
        checker.getExportsOfModule(checker.getSymbolAtLocation(line.moduleSpecifier)),
      )
      .map((name) => (name.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(name) : name))
      .filter((name) => name.getDocumentationComment(checker).length === 0);
    assert.deepEqual(
      undocumented.map(({ name }) => name),
      [],
    );
  });
}

test('it installs from a git URL', () => {
  const repository = freshClone();
  const git = (line) => run(repository, 'git', ...line.split(' '));
  git('init --quiet');
  git('add --force .');
  git('-c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet --message test');
  assertWorks(projectWith(`git+file://${repository}`));
});

test('it installs from the path of a fresh clone', () => {
  const clone = freshClone();
  assert.ok(!existsSync(`${clone}/wasm/dist`));
  assertWorks(projectWith(clone));
});
