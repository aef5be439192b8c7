// Pairing files by name.
import path from 'node:path';
import { demand } from '../../arguments.ts';
import type { DepthOptions } from '../../types.ts';

/** As for `detect`: `undefined` allows depth inside the photo, and `null` means colour only. */
export interface PairFiles {
  photo: string;
  depth: string | null | undefined;
}

/** The files, and how to read the depth. */
export type Pair = PairFiles & DepthOptions;

/** One of the words, anywhere but inside a longer one, with the sign that parts it from the rest. */
const word = (choices: string): RegExp =>
  new RegExp(
    `^(?:${choices})(?:[_. -]|(?!\\p{L}))|(?:[_. -]|(?<!\\p{L}))(?:${choices})(?!\\p{L})`,
    'giu',
  );

/** What each kind of file may carry beside the name that it shares with its partners. */
const roleWords = {
  photo: word('rgb|colou?r|image|img|photo'),
  'depth map': word('depth(?:[_ -]?map)?|disparity|disp'),
  mask: word('gt|(?:seg)?mask'),
  map: word('sal(?:[_-]fuse)?|saliency|pred'),
};
export type Role = keyof typeof roleWords;

/** It is slow to make, and one picture needs none. */
let collator: Intl.Collator | undefined;

export const stemOf = (file: string): string => path.parse(file).name;

export const pathStemOf = (file: string): string => path.join(path.dirname(file), stemOf(file));

/** Folder by folder, and with frame 2 before frame 10. */
export function inNaturalOrder(a: string, b: string): number {
  collator ??= new Intl.Collator('en', { numeric: true });
  const [folderA, folderB] = [path.dirname(a), path.dirname(b)];
  if (folderA === folderB) return collator.compare(stemOf(a), stemOf(b));
  return collator.compare(folderA, folderB) || (folderA < folderB ? -1 : 1);
}

/** Names that some file systems would not tell apart become equal. */
export const foldName = (name: string): string => name.normalize().toLowerCase();

/** The name, and then the name without each of the role's words, the last one first. */
function namesOf(role: Role, stem: string): string[] {
  const without = [...stem.matchAll(roleWords[role])].map(
    ({ index, 0: found }) => stem.slice(0, index) + stem.slice(index + found.length),
  );
  return [stem, ...without.reverse()];
}

export const isNamedAs = (role: Role, file: string): boolean =>
  namesOf(role, stemOf(file)).length > 1;

export const sharedNameOf = (role: Role, file: string): string =>
  foldName(namesOf(role, stemOf(file))[1] ?? stemOf(file));

/** Files of one kind, to be looked up by their partners. */
export class Partners {
  readonly #role: Role;
  readonly #byName = new Map<string, string[]>();
  readonly #unclaimed: Set<string>;
  readonly #nameOf: (file: string) => string;

  constructor(role: Role, files: string[], nameOf = stemOf) {
    this.#role = role;
    this.#nameOf = nameOf;
    this.#unclaimed = new Set(files);
    for (const file of files) {
      for (const key of new Set(namesOf(role, nameOf(file)).map(foldName))) {
        this.#byName.set(key, [...(this.#byName.get(key) ?? []), file]);
      }
    }
  }

  /** The partner of a file. Throws if it has none, or several. */
  of(role: Role, file: string): string {
    const partner = this.find(role, file);
    demand(partner !== undefined, `It has no ${this.#role} of the same name.`);
    return partner;
  }

  /** The partner of a file, if it has one. Throws if it has several. */
  find(role: Role, file: string): string | undefined {
    this.claim(role, file);
    const matches = this.#matches(role, file);
    demand(
      matches.length < 2,
      `Its ${this.#role} could be "${matches.join('" or "')}". Keep only one.`,
    );
    return matches[0];
  }

  has(role: Role, file: string): boolean {
    return this.#matches(role, file).length > 0;
  }

  /** Counts every file that could be its partner as asked for. */
  claim(role: Role, file: string): void {
    for (const match of this.#matches(role, file)) this.#unclaimed.delete(match);
  }

  #matches(role: Role, file: string): string[] {
    for (const name of namesOf(role, stemOf(file))) {
      const alike = this.#byName.get(foldName(name)) ?? [];
      const exact = alike.filter((other) =>
        namesOf(this.#role, this.#nameOf(other)).includes(name),
      );
      if (alike.length > 0) return exact.length > 0 ? exact : alike;
    }
    return [];
  }

  /** The files that no partner has asked for. */
  unclaimed(): string[] {
    return [...this.#unclaimed];
  }
}
