import { classOf, demand, readArgument, refuse } from './arguments.ts';
import { snapshot } from './runtime/snapshot.ts';

/** The fewest letters to add, drop or change, whatever their case. */
function editDistance(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, count) => count);
  for (const letter of from.toLowerCase()) {
    const above = row;
    row = [];
    for (const [at, cost] of above.entries()) {
      const change = (above[at - 1] ?? Infinity) + Number(letter !== to[at - 1]?.toLowerCase());
      row.push(Math.min(change, cost + 1, (row[at - 1] ?? Infinity) + 1));
    }
  }
  return row.at(-1) ?? 0;
}

function nearest(given: string, names: readonly string[]): string {
  // "size" is nearer to "maxSize" than to "near".
  const distanceTo = (name: string): number =>
    name.toLowerCase().includes(given.toLowerCase()) ? 0 : editDistance(given.slice(0, 64), name);
  return names.reduce((best, name) => (distanceTo(name) < distanceTo(best) ? name : best));
}

/**
 * A function's options, whose values are still the caller's. Anything but an object with these
 * names is refused. The first name is the one that a bare value is taken to have meant.
 */
export function pickOptions<Options extends object>(
  options: Options | undefined,
  functionName: string,
  names: readonly (keyof Options & string)[],
): Partial<Options> {
  const given: unknown = options ?? {};
  const bare = ['string', 'number', 'boolean'].includes(typeof given) ? JSON.stringify(given) : '…';
  demand(
    classOf(given) === 'Object',
    `The options of ${functionName} must be an object, as in { ${names[0] ?? ''}: ${bare} }, ` +
      `not ${classOf(given)}.`,
  );
  // Getters and inherited members count too.
  const present = [
    ...Object.keys(given as object),
    ...names.filter((name) => name in Object(given)),
  ];
  const entries = readArgument(() =>
    [...new Set(present)].map(
      (name) => [name, Reflect.get(given as object, name)] as [string, unknown],
    ),
  );
  for (const [name, value] of entries) {
    if (value === undefined || (names as readonly string[]).includes(name)) continue;
    refuse(
      `${functionName} has no option "${name}". Did you mean "${nearest(name, names)}"? ` +
        `Its options are ${names.join(', ')}.`,
    );
  }
  return Object.fromEntries(entries) as Partial<Options>;
}

/** A copy of them as they are now. */
export const readOptions: typeof pickOptions = (options, functionName, names) =>
  snapshot(pickOptions(options, functionName, names));
