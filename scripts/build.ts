// npm run build                   the wasm that is committed, then the TypeScript
// npm run build quick             the same, linked in seconds; not for committing
// npm run build tests [NAME...]   the C++ tests, into build/tests/tests/cpp
import { builtFolder, compileTests, compileWasm } from './compile.ts';
import { run } from './shell.ts';

const [mode, ...names] = process.argv.slice(2);
if (mode === 'tests') {
  compileTests(names);
} else {
  compileWasm(builtFolder, mode === 'quick');
  run('npm', ['run', '--silent', 'compile']);
}
