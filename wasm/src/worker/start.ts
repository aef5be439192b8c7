// Starting a worker, behind one interface for browsers and Node.
import type { Port, Reply, Request } from './messages.ts';

export interface Thread extends Port<Request> {
  /** Whether the thread keeps a Node process from exiting. */
  setBusy(busy: boolean): void;
  terminate(): void;
}

export interface ThreadListener {
  onReply: (reply: Reply) => void;
  onDeath: (reason: string) => void;
}

export function adoptWebWorker(worker: Worker, { onReply, onDeath }: ThreadListener): Thread {
  worker.onmessage = ({ data }: MessageEvent<Reply>) => onReply(data);
  worker.onmessageerror = () => onDeath('its answer could not be read');
  worker.onerror = (event: Partial<ErrorEvent>) => {
    event.preventDefault?.();
    onDeath(event.message ?? 'its script could not be loaded');
  };
  return {
    postMessage: (message, transfer) => worker.postMessage(message, transfer),
    setBusy: () => undefined,
    terminate: () => worker.terminate(),
  };
}

export function startNodeWorker(script: URL, { onReply, onDeath }: ThreadListener): Thread {
  const threads = globalThis.process.getBuiltinModule('node:worker_threads');
  // Some of the parent's flags, such as --input-type, would stop a worker.
  const worker = new threads.Worker(script, { execArgv: [] });
  worker.on('message', onReply);
  worker.on('error', (error) => onDeath(error.message));
  worker.on('exit', (status) => onDeath(`it exited with status ${status}`));
  return {
    postMessage: (message, transfer) => worker.postMessage(message, transfer as ArrayBuffer[]),
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    terminate: () => void worker.terminate(),
  };
}
