// Spreading pictures over the cores.
import { availableParallelism, totalmem } from 'node:os';
import { messageOf } from '../error.ts';
import { Remote } from '../worker/remote.ts';
import { startNodeWorker } from '../worker/start.ts';
import * as tasks from './tasks.ts';
import { fail, withProgress } from './terminal.ts';

export type Tasks = typeof tasks;

/** What a thread may need for a 48-megapixel pair, as docs/speed.md measures it. */
const peakBytes = { usual: 1.5 * 2 ** 30, wholeWebp: 2 * 2 ** 30 };

/** One for each core, as far as memory allows. */
export function defaultThreadCount(work: keyof typeof peakBytes = 'usual'): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.max(1, Math.min(availableParallelism(), Math.floor(memory / peakBytes[work])));
}

function tasksInWorker(): Tasks {
  const script = new URL('./thread.js', import.meta.url);
  const remote = new Remote((listener) => startNodeWorker(script, listener));
  const forward = (name: string) => [name, (...args: unknown[]) => remote.call(name, args)];
  return Object.fromEntries(Object.keys(tasks).map(forward)) as Tasks;
}

export class Pool {
  readonly #size: number;
  readonly #idle: Tasks[];
  readonly #waiting: ((thread: Tasks) => void)[] = [];

  /** A pool of one works on this thread, which saves starting another. */
  constructor(itemCount: number, threadCount = defaultThreadCount()) {
    this.#size = Math.max(1, Math.min(itemCount, threadCount));
    this.#idle = this.#size === 1 ? [tasks] : Array.from({ length: this.#size }, tasksInWorker);
  }

  async run<Result>(work: (thread: Tasks) => Promise<Result>): Promise<Result> {
    const thread =
      this.#idle.pop() ?? (await new Promise<Tasks>((take) => this.#waiting.push(take)));
    try {
      return await work(thread);
    } finally {
      const next = this.#waiting.shift();
      if (next) next(thread);
      else this.#idle.push(thread);
    }
  }

  /**
   * Yields each file's result in order, and shows progress. A file that fails is reported and
   * left out. Only a few results wait at a time, so memory stays level. `onFirstFailure` may throw,
   * to end the run with its own message.
   */
  async *map<Result>(
    label: string,
    files: string[],
    work: (file: string, thread: Tasks) => Promise<Result>,
    onFirstFailure?: () => Promise<unknown>,
  ): AsyncGenerator<[file: string, result: Result]> {
    let check: Promise<unknown> | undefined;
    const outcomes = this.#outcomes(files, work);
    for await (const [file, outcome] of withProgress(outcomes, files.length, label)) {
      if (outcome.status === 'fulfilled') {
        yield [file, outcome.value];
      } else {
        await (check ??= onFirstFailure?.());
        fail(`${file}: ${messageOf(outcome.reason)}`);
      }
    }
  }

  async *#outcomes<Result>(
    files: string[],
    work: (file: string, thread: Tasks) => Promise<Result>,
  ) {
    const settle = async (file: string) => {
      const [outcome] = await Promise.allSettled([this.run((thread) => work(file, thread))]);
      return [file, outcome] as const;
    };
    const started: ReturnType<typeof settle>[] = [];
    for (const file of files) {
      started.push(settle(file));
      for (const oldest of started.splice(0, started.length - 4 * this.#size)) yield await oldest;
    }
    yield* started;
  }
}
