import { open, type Picture } from 'rgbd-saliency';
import { messageOf } from '../message.ts';

/** A failure, with the file that caused it. */
export class FileError extends Error {
  readonly file: File;

  constructor(file: File, message: string) {
    super(message);
    this.file = file;
  }
}

export function blaming<T>(file: File, work: Promise<T>): Promise<T> {
  return work.catch((error: unknown) => Promise.reject(new FileError(file, messageOf(error))));
}

/** Decodes for one request, which may try several pairings, but no file twice for the same one. */
export class Decoder {
  readonly #opened: { photo: File; depth?: File | null; picture: Promise<Picture> }[] = [];

  open(photo: File, depth?: File | null): Promise<Picture> {
    const known = this.#opened.find((each) => each.photo === photo && each.depth === depth);
    if (known) return known.picture;
    const picture = depth
      ? this.open(photo).then((alone) => blaming(depth, open(alone, depth)))
      : blaming(photo, open(photo, depth));
    this.#opened.push({ photo, depth, picture });
    return picture;
  }

  async close(): Promise<void> {
    for (const { picture } of this.#opened) (await picture.catch(() => null))?.close();
  }
}
