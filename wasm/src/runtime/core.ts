// The wasm module: loaded on first use, and the only place where its failures become errors.
import type { MainModule } from '../../built/simd128.js';
import { isErrorCode, messageOf, SaliencyError } from '../error.ts';
import { loadAsset } from './assets.ts';
import { snapshot } from './snapshot.ts';

export type Core = MainModule;

/** The helpers that Emscripten exports with no real types. */
interface Runtime {
  stackSave(): number;
  stackRestore(top: number): void;
  getExceptionMessage(exception: unknown): [type: string, message: string];
  decrementExceptionRefcount(exception: unknown): void;
}

interface Handle {
  delete(): void;
  isDeleted(): boolean;
  clone(): this;
}

/** A C++ object that outlasts its job. */
export interface Kept<Owned> {
  core: Core;
  handle: Owned;
  release: () => void;
}

export interface Job {
  core: Core;
  /** Takes charge of a C++ object, which is freed when the job ends. */
  own: <Owned extends Handle>(handle: Owned) => Owned;
  /** Keeps a C++ object, and so the module, until it is released. */
  keep: <Owned extends Handle>(handle: Owned) => Kept<Owned>;
}

/** One start of the module. */
interface Instance {
  loading: Promise<Core>;
  /** Set once it has loaded. */
  core?: Core;
  /** Its jobs and kept objects. */
  users: number;
  idleTimer?: ReturnType<typeof setTimeout>;
}

/** A heap cannot shrink. With more than this unused, it is worth starting a new one. */
const mostWastedBytes = 256 * 2 ** 20;
/** Long enough for the next of a run of calls, which would only grow the heap again. */
const idleMilliseconds = 50;

// (module (func (param v128) (result v128) (i8x16.relaxed_swizzle (local.get 0) (local.get 0))))
// prettier-ignore
const relaxedSimdProbe = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 6, 1, 96, 1, 123, 1, 123, 3, 2, 1, 0,
  10, 11, 1, 9, 0, 32, 0, 32, 0, 253, 128, 2, 11,
];

const stackTops = new WeakMap<Core, number>();
const trapped = new WeakSet<Core>();
let compiled: WebAssembly.Module | undefined;
let current: Instance | undefined;

/** `onRetired` is told when the module has been dropped for the size of its heap. */
export const coreEvents: { onRetired?: () => void } = {};

async function instantiate(): Promise<Core> {
  const relaxed = WebAssembly.validate(new Uint8Array(relaxedSimdProbe));
  const glue = relaxed ? import('../../built/relaxed.js') : import('../../built/simd128.js');
  const compile = (bytes: Uint8Array): Promise<WebAssembly.Module> =>
    WebAssembly.compile(bytes as BufferSource);
  const [module, { default: create }] = await Promise.all([
    Promise.resolve(compiled ?? loadAsset(relaxed ? 'relaxed.wasm' : 'simd128.wasm', compile)),
    glue,
  ]);
  const core = await new Promise<Core>((resolve, reject) => {
    const instantiateWasm = (
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance) => void,
    ): void => {
      WebAssembly.instantiate(module, imports).then(receive).catch(reject);
    };
    create({ instantiateWasm }).then(resolve, reject);
  });
  compiled = module;
  stackTops.set(core, (core as Runtime).stackSave());
  return core;
}

function start(): Instance {
  const instance: Instance = {
    users: 0,
    loading: instantiate().then(
      (core) => (instance.core = core),
      (cause: unknown) => {
        current = undefined;
        if (cause instanceof SaliencyError) throw cause;
        const message = `The wasm could not start: ${messageOf(cause)}`;
        throw new SaliencyError('load-failed', message, { cause });
      },
    ),
  };
  // Weights may have started it for a call that was then refused, and so waits for nothing.
  instance.loading.catch(() => undefined);
  return instance;
}

export function loadCore(): Promise<Core> {
  return (current ??= start()).loading;
}

/** Whether a job would start at once. */
export function isCoreLoaded(): boolean {
  return current?.core !== undefined;
}

function retireIfIdle(): void {
  if (current?.users !== 0 || !current.core) return;
  const { core } = current;
  if ((core.HEAPU8 as Uint8Array).length - core.bytesInUse() <= mostWastedBytes) return;
  current = undefined;
  coreEvents.onRetired?.();
}

/** Frees what one user of the instance held. */
function leave(instance: Instance, handles: Handle[]): void {
  const { core } = instance;
  instance.users--;
  if (!core || trapped.has(core)) return;
  for (const handle of handles) if (!handle.isDeleted()) handle.delete();
  if (instance.users > 0 || (core.HEAPU8 as Uint8Array).length <= mostWastedBytes) return;
  clearTimeout(instance.idleTimer);
  instance.idleTimer = setTimeout(retireIfIdle, idleMilliseconds);
}

function outOfMemory(cause: unknown): SaliencyError {
  return new SaliencyError('out-of-memory', 'There is not enough memory. Use a smaller picture.', {
    cause,
  });
}

function fromCppException(core: Core & Runtime, exception: unknown): SaliencyError {
  const [type, what] = (core as Runtime).getExceptionMessage(exception);
  core.decrementExceptionRefcount(exception);
  if (/bad_alloc|length_error|bad_array/.test(type)) return outOfMemory(undefined);
  const [code = '', ...message] = what.split(': ');
  return isErrorCode(code)
    ? new SaliencyError(code, message.join(': '))
    : new SaliencyError('internal', what);
}

/** Turns anything that was thrown around the core into the error that callers see. */
export function toSaliencyError(core: Core, thrown: unknown): SaliencyError {
  if (thrown instanceof WebAssembly.RuntimeError) {
    // Nothing in the module can be trusted after a trap, so the next call gets a new one.
    trapped.add(core);
    if (current?.core === core) current = undefined;
  }
  // An exception that leaves the module skips the code that would have unwound its stack.
  (core as Runtime).stackRestore(stackTops.get(core) ?? (core as Runtime).stackSave());

  if (thrown instanceof SaliencyError) return thrown;
  const { Exception } = WebAssembly as unknown as { Exception: new () => object };
  if (thrown instanceof Exception) return fromCppException(core, thrown);
  if (thrown instanceof RangeError && /alloc|memory/i.test(thrown.message))
    return outOfMemory(thrown);
  return new SaliencyError('internal', `Something failed inside: ${messageOf(thrown)}`, {
    cause: thrown,
  });
}

/** `Promise.all`, but the core is tidied after every failure, and not only after the first. */
export function together<Tasks extends unknown[]>(
  core: Core,
  tasks: [...Tasks],
): Promise<{ [Index in keyof Tasks]: Awaited<Tasks[Index]> }> {
  const tidied = tasks.map((task) =>
    Promise.resolve(task).catch((thrown: unknown) => Promise.reject(toSaliencyError(core, thrown))),
  );
  return Promise.all(tidied) as ReturnType<typeof together<Tasks>>;
}

/**
 * Runs `work` on the module: at once, if that has loaded. Other jobs run while it awaits, and what
 * it owns stays in memory meanwhile, so do the waiting before making large objects.
 */
export async function withCore<T>(work: (job: Job) => T | Promise<T>): Promise<T> {
  const instance = (current ??= start());
  const handles: Handle[] = [];
  instance.users++;
  try {
    const core = instance.core ?? (await instance.loading);
    const keep: Job['keep'] = (owned) => {
      const handle = owned.clone();
      instance.users++;
      return { core, handle, release: () => leave(instance, [handle]) };
    };
    return await work({ core, own: (handle) => (handles.push(handle), handle), keep });
  } catch (thrown) {
    throw instance.core ? toSaliencyError(instance.core, thrown) : thrown;
  } finally {
    leave(instance, handles);
  }
}

/** Runs `work`, which may not wait, on `input` as it is now. That is copied only if need be. */
export async function computeOn<Input, T>(
  input: Input,
  work: (core: Core, input: Input) => T,
): Promise<T> {
  const kept = isCoreLoaded() ? input : snapshot(input);
  return withCore(({ core }) => work(core, kept));
}
