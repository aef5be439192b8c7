// The worker's side: runs the calls that arrive.
import { messageOf, SaliencyError } from '../error.ts';
import { isPicture } from '../input/picture-table.ts';
import { relayedSignals } from '../runtime/abort.ts';
import { coreEvents } from '../runtime/core.ts';
import { nodeProcess } from '../runtime/node.ts';
import { page } from '../runtime/page.ts';
import type { Picture } from '../types.ts';
import { type Callback, unpackArguments } from './arguments.ts';
import type { Call, Port, Reply, Request } from './messages.ts';

function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(buffersIn) : [];
}

/** Answers the parent thread's calls. The results' buffers are handed over, not copied. */
export function serve(functions: object): void {
  const nodePort = nodeProcess()?.getBuiltinModule('node:worker_threads').parentPort;
  const port = (nodePort ?? globalThis) as unknown as Port<Reply> & EventTarget;
  const running = new Map<number, AbortController>();
  const pictures = new Map<number, Picture>();
  // A browser's worker would have to download the weights again.
  if (nodePort) coreEvents.onRetired = () => port.postMessage({ kind: 'spent' }, []);

  const callbackNamed =
    (name: string): Callback =>
    (...args) =>
      port.postMessage({ kind: 'callback', name, args }, []);

  async function answer(call: Call): Promise<void> {
    const { id } = call;
    const controller = new AbortController();
    running.set(id, controller);
    relayedSignals.add(controller.signal);
    try {
      Object.assign(page, call.page);
      const args = unpackArguments(call, controller.signal, callbackNamed, pictures);
      const value = await (Reflect.get(functions, call.name) as Callback)(...args);
      if (isPicture(value)) {
        pictures.set(id, value);
        port.postMessage({ kind: 'picture', id, facts: { ...value } }, []);
      } else {
        port.postMessage({ kind: 'result', id, value }, [...new Set(buffersIn(value))]);
      }
    } catch (error) {
      const code = error instanceof SaliencyError ? error.code : 'internal';
      port.postMessage({ kind: 'error', id, code, message: messageOf(error) }, []);
    } finally {
      running.delete(id);
      for (const attachment of call.attachments) if ('close' in attachment) attachment.close();
    }
  }

  port.addEventListener('message', (event) => {
    const request = (event as MessageEvent<Request>).data;
    if (request.kind === 'call') void answer(request);
    else if (request.kind === 'abort') running.get(request.id)?.abort();
    else {
      pictures.get(request.id)?.close();
      pictures.delete(request.id);
    }
  });
}
