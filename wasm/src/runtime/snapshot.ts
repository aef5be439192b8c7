// A call sees its arguments as they were when it was made, however long it then has to wait.
import { checkSaliency, classOf } from '../arguments.ts';
import { messageOf, SaliencyError } from '../error.ts';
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

/** Of the last frame's result only the state is read, and its map may be large. */
function memberOf(value: object, name: string): unknown {
  const member: unknown = Reflect.get(value, name);
  const isResult = name === 'previous' && 'state' in Object(member);
  return isResult ? { state: (member as { state: unknown }).state } : member;
}

function copyMembers(value: object, names: string[]): object {
  return Object.fromEntries(names.map((name) => [name, copy(memberOf(value, name))]));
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

/** A deep copy of arrays and plain objects, or of the named members of one. All else is kept. */
export function snapshot<Value>(value: Value, names?: string[]): Value {
  try {
    return (names ? copyMembers(value as object, [...new Set(names)]) : copy(value)) as Value;
  } catch (cause) {
    const message = `An argument cannot be read: ${messageOf(cause)}`;
    throw new SaliencyError('invalid-argument', message, { cause });
  }
}

export function captureMap(saliency: Saliency): Saliency {
  const map = snapshot(saliency);
  checkSaliency(map);
  return map;
}
