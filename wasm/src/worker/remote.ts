// The caller's side of a worker. It is not Comlink, because a worker cannot import a package without
// a bundler, and Comlink neither aborts a call nor notices that a worker has died.
import { throwIfAborted } from '../arguments.ts';
import { messageOf, SaliencyError } from '../error.ts';
import { PictureTable } from '../input/picture-table.ts';
import type { Picture } from '../types.ts';
import { type Callback, packArguments } from './arguments.ts';
import { describePage } from './describe-page.ts';
import type { Attachment, Call, Reply } from './messages.ts';
import type { Thread, ThreadListener } from './start.ts';

interface Waiting {
  resolve: (value: unknown) => void;
  reject: (error: unknown) => void;
}

/** A Picture in a worker. */
interface Held {
  thread: Thread;
  id: number;
}

async function gather(attachments: Promise<Attachment>[]): Promise<Attachment[]> {
  return Promise.all(attachments).catch((cause: unknown) => {
    const message = `A picture cannot be read, or has not loaded yet: ${messageOf(cause)}`;
    throw new SaliencyError('unreadable-source', message, { cause });
  });
}

/** Calls functions in a worker, which starts on first use and is replaced if it dies. */
export class Remote {
  readonly #start: (listener: ThreadListener) => Thread;
  readonly #onStart: (() => void) | undefined;
  readonly #waiting = new Map<number, Waiting>();
  readonly #callbacks = new Map<string, Callback>();
  readonly #pictures = new PictureTable<Held>((held) => void this.#close(held));
  /** What calls that have yet to be sent are waiting for. */
  readonly #gathering = new Set<Promise<unknown>>();
  readonly #openIds = new Set<number>();
  #thread: Thread | undefined;
  #hasAnswered = false;
  #lastId = 0;

  /** `onStart` may make the calls that every new worker needs first. */
  constructor(start: (listener: ThreadListener) => Thread, onStart?: () => void) {
    this.#start = start;
    this.#onStart = onStart;
  }

  async call(name: string, values: unknown[]): Promise<unknown> {
    try {
      const { args, attachments, copies, signal, callbacks } = packArguments(values, (picture) =>
        this.#idOf(picture),
      );
      for (const [key, callback] of callbacks) this.#callbacks.set(key, callback);
      let ready: Attachment[] = [];
      if (attachments.length > 0) {
        const gathering = gather(attachments);
        this.#gathering.add(gathering);
        try {
          ready = await gathering;
        } finally {
          this.#gathering.delete(gathering);
        }
      }
      throwIfAborted(signal);
      const page = describePage();
      const id = ++this.#lastId;
      const call: Call = { kind: 'call', id, name, args, attachments: ready, page };
      return await this.#send(call, copies, signal);
    } catch (cause) {
      if (cause instanceof SaliencyError) throw cause;
      const message = `An argument cannot be sent to the worker: ${messageOf(cause)}`;
      throw new SaliencyError('invalid-argument', message, { cause });
    }
  }

  #idOf(picture: Picture): number {
    const { thread, id } = this.#pictures.get(picture);
    if (thread === this.#thread) return id;
    throw new SaliencyError('internal', 'This Picture was lost with its worker. Open it again.');
  }

  async #close({ thread, id }: Held): Promise<void> {
    // Calls that were made before it was closed must arrive first.
    if (this.#gathering.size > 0) await Promise.allSettled(this.#gathering);
    if (this.#openIds.delete(id)) thread.postMessage({ kind: 'close', id }, []);
  }

  async #send(
    call: Call,
    copies: ArrayBuffer[],
    signal: AbortSignal | undefined,
  ): Promise<unknown> {
    const { id } = call;
    const thread = this.#thread ?? this.#startThread();
    const aborted = Symbol();
    const abort = (): void => {
      thread.postMessage({ kind: 'abort', id }, []);
      this.#waiting.get(id)?.resolve(aborted);
    };
    signal?.addEventListener('abort', abort);
    try {
      const value = await new Promise((resolve, reject) => {
        this.#waiting.set(id, { resolve, reject });
        thread.setBusy(true);
        thread.postMessage(call, [...call.attachments, ...copies]);
      });
      if (value === aborted) throwIfAborted(signal);
      return value;
    } finally {
      signal?.removeEventListener('abort', abort);
      this.#waiting.delete(id);
      this.#thread?.setBusy(this.#waiting.size > 0);
    }
  }

  #startThread(): Thread {
    this.#hasAnswered = false;
    try {
      const thread: Thread = this.#start({
        onReply: (reply) => {
          if (this.#thread === thread) this.#receive(thread, reply);
        },
        onDeath: (reason) => {
          if (this.#thread === thread) this.#bury(thread, reason);
        },
      });
      this.#thread = thread;
      this.#onStart?.();
      return thread;
    } catch (cause) {
      throw this.#failure(messageOf(cause));
    }
  }

  #receive(thread: Thread, reply: Reply): void {
    this.#hasAnswered = true;
    if (reply.kind === 'callback') return void this.#callbacks.get(reply.name)?.(...reply.args);
    if (reply.kind === 'spent') {
      if (this.#waiting.size === 0 && this.#openIds.size === 0) this.#bury(thread, 'it was idle');
      return;
    }
    const { id } = reply;
    const waiting = this.#waiting.get(id);
    if (reply.kind === 'result') return waiting?.resolve(reply.value);
    if (reply.kind === 'error')
      return waiting?.reject(new SaliencyError(reply.code, reply.message));
    this.#openIds.add(id);
    const picture = this.#pictures.add(reply.facts, { thread, id });
    // Nobody waits for it if the call was aborted.
    if (waiting) waiting.resolve(picture);
    else picture.close();
  }

  #bury(thread: Thread, reason: string): void {
    this.#thread = undefined;
    this.#openIds.clear();
    thread.terminate();
    for (const { reject } of this.#waiting.values()) reject(this.#failure(reason));
  }

  #failure(reason: string): SaliencyError {
    const advice = "Serve the package from the page's own origin, and let the page start workers.";
    return this.#hasAnswered
      ? new SaliencyError(
          'internal',
          `The worker stopped: ${reason}. The next call starts a new one.`,
        )
      : new SaliencyError('load-failed', `The worker could not start: ${reason}. ${advice}`);
  }
}
