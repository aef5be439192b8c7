// Working out what the visitor's files are. The package does the judging.
import { guessRoles, type Role } from 'rgbd-saliency';
import { explainPair, type Pairing } from 'rgbd-saliency/explain';
import { blaming, type Decoder, FileError } from './decoder.ts';
import type { Files } from './subject.ts';

const roleNames = { photo: 'photo', depth: 'depth map', mask: 'mask' };

/** `undefined` if they cannot be opened together. */
export function pairingOf(
  decoder: Decoder,
  photo: File,
  depth?: File,
): Promise<Pairing | undefined> {
  return decoder.open(photo, depth).then(
    (picture) => explainPair(picture),
    () => undefined,
  );
}

/** A colour photo, alone or with depth that clearly is its own, needs no second decoding. */
async function plainRoles(decoder: Decoder, given: File[]): Promise<Files | undefined> {
  const lossiness = ({ name }: File): number => Number(/\.(jpe?g|hei[cf])$/i.test(name));
  const [photo, depth, third] = given.toSorted((a, b) => lossiness(b) - lossiness(a));
  if (!photo || third || !(await pairingOf(decoder, photo))?.isPhoto) return undefined;
  if (!depth) return { photo };
  return (await pairingOf(decoder, photo, depth))?.isItsDepth ? { photo, depth } : undefined;
}

/** `open` is what the slots hold, which a lone file may belong to. */
export async function findRoles(decoder: Decoder, given: File[], open: Files): Promise<Files> {
  const plain = await plainRoles(decoder, given);
  if (plain) return plain;
  const neighbor = given.length === 1 ? (open.photo ?? open.depth) : undefined;
  const roles = await guessRoles(neighbor ? [...given, neighbor] : given).catch(async () => {
    // The call does not say which file it failed on.
    const alone: Role[] = [];
    for (const file of given) alone.push(...(await blaming(file, guessRoles([file]))));
    return alone;
  });
  const files: Files = {};
  for (const [index, file] of given.entries()) {
    const role = roles[index] ?? 'photo';
    if (files[role]) {
      const advice = 'Open one picture at a time, or add this file in the slot where it belongs.';
      throw new FileError(file, `This looks like a second ${roleNames[role]}. ${advice}`);
    }
    files[role] = file;
  }
  return files;
}
