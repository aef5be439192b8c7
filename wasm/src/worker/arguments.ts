// Structured cloning refuses some of what callers pass. Those values travel as stand-ins.
import { classOf, isDrawable } from '../arguments.ts';
import { isPicture } from '../input/picture-table.ts';
import { nodeProcess } from '../runtime/node.ts';
import { markPrivate, snapshot } from '../runtime/snapshot.ts';
import type { Picture } from '../types.ts';
import type { Attachment, Call } from './messages.ts';

type StandIn =
  | { standsFor: 'url'; href: string }
  | { standsFor: 'file'; name: string | undefined; index: number }
  | { standsFor: 'bitmap'; index: number }
  | { standsFor: 'picture'; id: number }
  | { standsFor: 'signal' }
  | { standsFor: 'callback'; name: string };

export type Callback = (...args: unknown[]) => unknown;

export interface PackedArguments {
  args: unknown[];
  attachments: Promise<Attachment>[];
  /** The buffers of the arrays in `args`. They are copies, so they can be transferred. */
  copies: ArrayBuffer[];
  signal?: AbortSignal;
  /** By the name of the option that held each. */
  callbacks: Map<string, Callback>;
}

async function toBitmap(source: CanvasImageSource): Promise<ImageBitmap> {
  if ('complete' in source && !source.complete) await source.decode();
  return createImageBitmap(source);
}

/** A copy of an array or a plain object with each member converted. Anything else is kept. */
function mapMembers(value: unknown, convert: (member: unknown, key: string) => unknown): unknown {
  if (Array.isArray(value)) return value.map((member) => convert(member, ''));
  if (classOf(value) !== 'Object') return value;
  const members = Object.entries(value as object);
  return Object.fromEntries(members.map(([key, member]) => [key, convert(member, key)]));
}

function bufferOf(value: unknown): ArrayBuffer | undefined {
  if (classOf(value) === 'ArrayBuffer') return value as ArrayBuffer;
  const isArray = ArrayBuffer.isView(value) && classOf(value) !== 'DataView';
  return isArray ? (value.buffer as ArrayBuffer) : undefined;
}

export function packArguments(
  args: unknown[],
  idOf: (picture: Picture) => number,
): PackedArguments {
  const packed: PackedArguments = { args, attachments: [], copies: [], callbacks: new Map() };
  const attach = (attachment: Promise<Attachment>): number =>
    packed.attachments.push(attachment) - 1;

  function standInFor(value: unknown, key: string): StandIn | undefined {
    const type = classOf(value);
    if (isPicture(value)) return { standsFor: 'picture', id: idOf(value) };
    if (type === 'URL') return { standsFor: 'url', href: (value as URL).href };
    // Node cannot clone a Blob that is backed by a file, and drops the name of a File.
    if ((type === 'Blob' || type === 'File') && nodeProcess()) {
      const blob = value as Blob & Partial<File>;
      return { standsFor: 'file', name: blob.name, index: attach(blob.arrayBuffer()) };
    }
    if (isDrawable(value)) {
      return { standsFor: 'bitmap', index: attach(toBitmap(value as CanvasImageSource)) };
    }
    if (type === 'AbortSignal') {
      packed.signal = value as AbortSignal;
      return { standsFor: 'signal' };
    }
    if (typeof value === 'function') {
      packed.callbacks.set(key, value as Callback);
      return { standsFor: 'callback', name: key };
    }
    return undefined;
  }

  function pack(value: unknown, key: string): unknown {
    const buffer = bufferOf(value);
    if (buffer) packed.copies.push(buffer);
    return standInFor(value, key) ?? mapMembers(value, pack);
  }

  packed.args = snapshot(args).map((value) => pack(value, ''));
  return packed;
}

export function unpackArguments(
  call: Call,
  signal: AbortSignal,
  callbackNamed: (name: string) => Callback,
  pictures: Map<number, Picture>,
): unknown[] {
  function unpack(value: unknown): unknown {
    const buffer = bufferOf(value);
    if (buffer) markPrivate(buffer);
    const standIn = Object(value) as StandIn;
    switch (standIn.standsFor) {
      case 'url':
        return new URL(standIn.href);
      case 'file': {
        const bytes = call.attachments[standIn.index] as ArrayBuffer;
        markPrivate(bytes);
        return standIn.name === undefined ? bytes : new File([bytes], standIn.name);
      }
      case 'bitmap':
        return call.attachments[standIn.index];
      case 'picture':
        return pictures.get(standIn.id);
      case 'signal':
        return signal;
      case 'callback':
        return callbackNamed(standIn.name);
      default:
        return mapMembers(value, unpack);
    }
  }
  return call.args.map(unpack);
}
