import { classOf, demand, throwIfAborted } from '../arguments.ts';
import { messageOf, SaliencyError } from '../error.ts';
import type { Source } from '../types.ts';
import type { ReadOptions } from './download.ts';
import { readLocation } from './location.ts';
import { markPrivate } from './snapshot.ts';

const sourceClasses = ['Blob', 'File', 'ArrayBuffer', 'Uint8Array', 'URL', 'String'];

export function isSource(value: unknown): value is Source {
  return sourceClasses.includes(classOf(value));
}

function isLocation(source: Source): source is URL | string {
  return ['URL', 'String'].includes(classOf(source));
}

/** The role, with the file's name or address if it has one: `photo "cat.jpg"`. */
export function describeSource(source: Source, role: string): string {
  const name = isLocation(source) ? String(source) : (source as Partial<File>).name;
  return name === undefined || name.startsWith('data:') ? role : `${role} "${name}"`;
}

async function read(source: Source, options: ReadOptions): Promise<Uint8Array> {
  if (ArrayBuffer.isView(source)) return source;
  if (!isLocation(source) && !('arrayBuffer' in source)) return new Uint8Array(source);
  const bytes = isLocation(source)
    ? await readLocation(source, options)
    : new Uint8Array(await source.arrayBuffer());
  markPrivate(bytes.buffer);
  return bytes;
}

/** A file's bytes, which may be the caller's own: never write to them. */
export async function readSource(
  source: Source,
  role: string,
  options: ReadOptions = {},
): Promise<Uint8Array> {
  demand(
    isSource(source),
    `The ${role} must be a Blob, bytes, a URL or a path, not ${classOf(source)}.`,
  );
  const bytes = await read(source, options).catch((cause: unknown) => {
    throwIfAborted(options.signal);
    const message = `The ${describeSource(source, role)} cannot be read: ${messageOf(cause)}.`;
    throw new SaliencyError('unreadable-source', message, { cause });
  });
  if (bytes.length === 0) {
    throw new SaliencyError(
      'empty-file',
      `The ${describeSource(source, role)} is empty. Save or copy it again.`,
    );
  }
  return bytes;
}
