// The package as npm delivers it: from a tarball, a git URL or a clone.
import assert from 'node:assert/strict';
import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { lexer, walkTokens } from 'marked';
import semver from 'semver';
import ts from 'typescript';
import lock from '../../package-lock.json' with { type: 'json' };
import manifest from '../../package.json' with { type: 'json' };
import { findProgram } from '../support/browser.mjs';
import { ballFiles, filesIn, folderWith } from '../support/command.mjs';
import { copyProjectFiles, pack, root, run, userEnvironment } from '../support/install.mjs';

// A user has no compiler and no Python. The last three serve git's own scripts.
const tools = folderWith();
for (const name of ['node', 'npm', 'npx', 'sh', 'git', 'basename', 'sed', 'uname'])
  symlinkSync(findProgram(name), `${tools}/${name}`);
userEnvironment.PATH = tools;

const { photo, depth } = await ballFiles();
const entries = Object.keys(manifest.exports)
  .filter((entry) => entry !== './package.json')
  .map((entry) => entry.replace('.', manifest.name));

const readme = readFileSync(`${root}/README.md`, 'utf8');

function projectWith(source) {
  const folder = folderWith({ 'package.json': '{}', 'photo.png': photo, 'depth.png': depth });
  run(folder, 'npm', 'install', source);
  return folder;
}

function assertWorks(folder) {
  for (const method of ['pixel-fusion', 'semantic-fusion']) {
    const line = `--no rgbd-saliency detect photo.png depth.png -o - --as boxes -m ${method}`;
    assert.equal(JSON.parse(run(folder, 'npx', ...line.split(' '))).objects.length, 1, method);
  }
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

test('every link in its manual leads to a file that came with it', () => {
  const installed = `${project}/node_modules/${manifest.name}`;
  const targets = [];
  for (const page of filesIn(installed).filter((file) => file.endsWith('.md'))) {
    walkTokens(lexer(readFileSync(`${installed}/${page}`, 'utf8')), ({ href = '#' }) => {
      if (!/^(#|\w+:)/.test(href)) targets.push(path.join(page, '..', href.split('#')[0]));
    });
  }
  assert.ok(targets.includes('docs/interface.md'));
  assert.deepEqual(
    targets.filter((file) => !existsSync(`${installed}/${file}`)),
    [],
  );
});

test('npm start warns of no engine on each Node that the README names', () => {
  const versions = /^npm start .* Node (.*)/m
    .exec(readme)[1]
    .match(/[\d.]*\d/g)
    .map((text) => semver.coerce(text));
  for (const version of versions) {
    const refusing = Object.entries(lock.packages).filter(
      ([, { engines }]) => !semver.satisfies(version, engines?.node ?? '*'),
    );
    assert.deepEqual(
      refusing.map(([name]) => name),
      [],
      `Node ${version}`,
    );
  }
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
  const repository = copyProjectFiles(root, folderWith());
  const git = (line) => run(repository, 'git', ...line.split(' '));
  git('init --quiet');
  git('add --force .');
  git('-c user.name=test -c user.email= -c commit.gpgsign=false commit --quiet --message test');
  assertWorks(projectWith(`git+file://${repository}`));
});

test("the README's command installs it from a fresh clone, as typed", () => {
  const folder = folderWith({ 'my-app/photo.png': photo, 'my-app/depth.png': depth });
  run(copyProjectFiles(root, `${folder}/clone`), 'sh', '-ec', /^npm install .*/m.exec(readme)[0]);
  assertWorks(`${folder}/my-app`);
});
