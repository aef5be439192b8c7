// A call sees its arguments as they were when it was made, however long it then has to wait.
import { checkSaliency, classOf, readArgument } from '../arguments.ts';
import type { Saliency } from '../types.ts';

/** Copies that nobody else can change. Each is copied no further. */
const privateBuffers = new WeakSet<ArrayBufferLike>();

/** Says that only this call has the buffer, as with one that was sent to a worker. */
export function markPrivate(buffer: ArrayBufferLike): void {
  privateBuffers.add(buffer);
}

/**
 * Frees a large private array now, after its last use. Left to the collector, it would still be
 * there when the result is made.
 */
export function discard({ buffer }: ArrayBufferView): void {
  if (buffer.byteLength < 2 ** 24 || !privateBuffers.has(buffer)) return;
  const { port1 } = new MessageChannel();
  port1.close();
  port1.postMessage(null, [buffer]);
}

function copyArray(array: ArrayBufferView): ArrayBufferView {
  if (privateBuffers.has(array.buffer)) return array;
  // A Buffer's own `slice` makes no copy.
  const copy = Uint8Array.prototype.slice.call(array);
  markPrivate(copy.buffer);
  return copy;
}

function copyMembers(value: object, names: string[]): object {
  return Object.fromEntries(names.map((name) => [name, copy(Reflect.get(value, name))]));
}

function copy(value: unknown): unknown {
  const type = classOf(value);
  if (type === 'ArrayBuffer') return copyArray(new Uint8Array(value as ArrayBuffer)).buffer;
  if (ArrayBuffer.isView(value)) return type === 'DataView' ? value : copyArray(value);
  if (Array.isArray(value)) return value.map(copy);
  if (typeof value !== 'object' || value === null) return value;
  // A picture's members may be getters of its class.
  if ('width' in value && 'data' in value) {
    return copyMembers(value, [...new Set([...Object.keys(value), 'width', 'height', 'data'])]);
  }
  return type === 'Object' ? copyMembers(value, Object.keys(value)) : value;
}

/** A deep copy of arrays and plain objects. All else is kept. */
export function snapshot<Value>(value: Value): Value {
  return readArgument(() => copy(value) as Value);
}

export function captureMap(saliency: Saliency): Saliency {
  const map = snapshot(saliency);
  checkSaliency(map);
  return map;
}
