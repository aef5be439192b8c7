// Finding pictures in folders, and pairing them by name.
import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { demand } from '../arguments.ts';

/** What each kind of file may carry after the name that it shares with its partners. */
const suffixes = {
  photo: /[_.-](rgb|colou?r)$/i,
  'depth map': /[_.-]depth$/i,
  mask: /[_.-](gt|mask)$/i,
  map: /[_.-](sal|saliency|pred)$/i,
};
export type Role = keyof typeof suffixes;

const notPictures = /^\.|\.(aae|csv|db|ini|json|log|md|txt|xml|xmp|ya?ml)$/i;

export const stemOf = (file: string): string => path.parse(file).name;

/** Names that some file systems would not tell apart become equal. */
export const foldName = (name: string): string => name.normalize().toLowerCase();

export function isFolder(place: string): boolean {
  try {
    return statSync(place).isDirectory();
  } catch {
    return false;
  }
}

export function picturesIn(folder: string): string[] {
  demand(isFolder(folder), `"${folder}" is not a folder.`);
  return readdirSync(folder)
    .filter((name) => !notPictures.test(name))
    .sort()
    .map((name) => path.join(folder, name))
    .filter((file) => !isFolder(file));
}

/** The folder of that name in any letter case, if there is one. */
export function subfolder(parent: string, name: string): string | undefined {
  demand(isFolder(parent), `"${parent}" is not a folder.`);
  const matches = readdirSync(parent)
    .filter((entry) => foldName(entry) === foldName(name))
    .map((entry) => path.join(parent, entry))
    .filter(isFolder);
  demand(matches.length < 2, `"${matches.join('" and "')}" could both be meant. Rename one.`);
  return matches[0];
}

export function isNamedAs(role: Role, file: string): boolean {
  return suffixes[role].test(stemOf(file));
}

const sharedName = (role: Role, file: string): string => stemOf(file).replace(suffixes[role], '');

/** Files of one kind, to be looked up by their partners. */
export class Partners {
  readonly #role: Role;
  readonly #byName = new Map<string, string[]>();
  readonly #unclaimed: Set<string>;

  constructor(role: Role, files: string[]) {
    this.#role = role;
    this.#unclaimed = new Set(files);
    for (const file of files) {
      for (const key of new Set([stemOf(file), sharedName(role, file)].map(foldName))) {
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
    for (const name of [stemOf(file), sharedName(role, file)]) {
      const alike = this.#byName.get(foldName(name)) ?? [];
      const exact = alike.filter((other) => sharedName(this.#role, other) === name);
      const matches = exact.length > 0 ? exact : alike;
      for (const match of matches) this.#unclaimed.delete(match);
      demand(
        matches.length < 2,
        `Its ${this.#role} could be "${matches.join('" or "')}". Keep only one.`,
      );
      if (matches.length === 1) return matches[0];
    }
    return undefined;
  }

  /** The files that no partner has asked for. */
  unclaimed(): string[] {
    return [...this.#unclaimed];
  }
}
