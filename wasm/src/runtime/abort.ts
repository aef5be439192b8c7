import { throwIfAborted } from '../arguments.ts';
import { nodeProcess } from './node.ts';

/** Signals that stand for those of another thread, and learn of an abort by a message. */
export const relayedSignals = new WeakSet<AbortSignal>();

let lastTurn = Promise.resolve();

function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    if (nodeProcess()) return void setImmediate(resolve);
    // A timer would be slowed down while the page is hidden.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/**
 * The last chance to abort, before a computation. In a worker, calls pass it one at a time, and
 * each first lets in the messages that came while the one before it ran.
 */
export async function passAbortPoint(signal: AbortSignal | undefined): Promise<void> {
  if (signal && relayedSignals.has(signal) && !signal.aborted) {
    await (lastTurn = lastTurn.then(nextTask).then(nextTask));
  }
  throwIfAborted(signal);
}
