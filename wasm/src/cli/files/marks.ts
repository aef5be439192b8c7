// The mark in the command's pictures: a note with a checksum of the rest. One that has been
// retouched since is no longer ours, even if the note survived.
import { crc32 } from 'node:zlib';

/** How a format holds the note. A new format needs only a row in `carriers`. */
interface Carrier {
  /** Brings a file into a form that can hold a note. Such a file stays as it is. */
  prepare?: (file: Buffer) => Buffer;
  add: (file: Buffer, note: string) => Buffer;
  /** Undoes `add`, for a note of this length. */
  remove: (file: Buffer, noteLength: number) => Buffer;
}

function bigEndian(number: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(number);
  return bytes;
}

function pngText(note: string): Buffer {
  const chunk = Buffer.from(`tEXtSoftware\0${note}`);
  return Buffer.concat([bigEndian(chunk.length - 4), chunk, bigEndian(crc32(chunk))]);
}

/** A carrier that puts the wrapped note at `place`, which counts from the end if it is negative. */
function insertAt(place: number, wrap: (note: string) => Buffer): Carrier {
  return {
    add: (file, note) => Buffer.concat([file.subarray(0, place), wrap(note), file.subarray(place)]),
    remove(file, noteLength) {
      const { length } = wrap(' '.repeat(noteLength));
      const start = place < 0 ? place - length : place;
      return Buffer.concat([file.subarray(0, start), file.subarray(start + length)]);
    },
  };
}

function jpegComment(note: string): Buffer {
  return Buffer.concat([Buffer.of(0xff, 0xfe, 0, 2 + note.length), Buffer.from(note)]);
}

/** The content's length must be even. */
function riffChunk(name: string, ...parts: Buffer[]): Buffer {
  const content = Buffer.concat(parts);
  return Buffer.concat([Buffer.from(name), bigEndian(content.length).reverse(), content]);
}

const riffHeaderLength = 8;

/** Only WebP's extended form, which starts with the picture's size, may have other chunks. */
const webp: Carrier = {
  prepare(file) {
    if (file.toString('latin1', 12, 16) !== 'VP8 ') return file;
    const canvas = Buffer.alloc(10);
    canvas.writeUIntLE(file.readUInt16LE(26) - 1, 4, 3);
    canvas.writeUIntLE(file.readUInt16LE(28) - 1, 7, 3);
    return riffChunk('RIFF', Buffer.from('WEBP'), riffChunk('VP8X', canvas), file.subarray(12));
  },
  add: (file, note) =>
    riffChunk('RIFF', file.subarray(riffHeaderLength), riffChunk('ISFT', Buffer.from(note))),
  remove: (file, noteLength) =>
    riffChunk('RIFF', file.subarray(riffHeaderLength, -riffHeaderLength - noteLength)),
};

const pngHeaderLength = 33;
const jfifHeaderLength = 20;
const jpeg = insertAt(jfifHeaderLength, jpegComment);
const carriers: Record<string, Carrier | undefined> = {
  '.png': insertAt(pngHeaderLength, pngText),
  '.jpg': jpeg,
  '.jpeg': jpeg,
  '.webp': webp,
  '.svg': insertAt(-'</svg>\n'.length, (note) => Buffer.from(`<!-- ${note} -->`)),
};

const noteFor = (file: Buffer | string): string =>
  `rgbd-saliency ${crc32(file).toString(16).padStart(8, '0')}`;

/** The content with the mark, if its format takes one. */
export function marked(extension: string, content: Uint8Array | string): Buffer {
  const carrier = carriers[extension.toLowerCase()];
  const file = carrier?.prepare?.(Buffer.from(content)) ?? Buffer.from(content);
  return carrier?.add(file, noteFor(file)) ?? file;
}

/** The test for an unchanged mark in a file of this kind, if it takes one. */
export function markTestFor(extension: string): ((file: Buffer) => boolean) | undefined {
  const carrier = carriers[extension];
  return (
    carrier && ((file) => marked(extension, carrier.remove(file, noteFor('').length)).equals(file))
  );
}
