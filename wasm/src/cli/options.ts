// The options that the commands share.
import { demand, isPositiveInteger } from '../arguments.ts';
import type { Choice } from '../choice.ts';
import type { DetectOptions } from '../detect-options.ts';

export const basicOptions = {
  near: { type: 'string' },
  holes: { type: 'string' },
  range: { type: 'string' },
  force: { type: 'boolean' },
  jobs: { type: 'string', short: 'j' },
  help: { type: 'boolean', short: 'h' },
} as const;

export const basicHelp = `      --near low|high    which depth values are nearer (default: inferred)
      --holes A,B,...    depth values that mean "no measurement"
      --range LOW,HIGH   one depth scale for all pictures
      --force            also replace files that this command did not make
  -j, --jobs N           threads (default: one for each core, as memory allows)
  -h, --help`;

export const sharedOptions = {
  weights: { type: 'string' },
  propagate: { type: 'boolean' },
  without: { type: 'string', multiple: true },
  'color-only': { type: 'boolean' },
  ...basicOptions,
} as const;

export const sharedHelp = `      --weights FILE     your own trained weights
      --propagate        Laplacian propagation; --no-propagate switches it off
      --without STEP     switch off one of the method's steps (may be repeated)
      --color-only       use no depth
${basicHelp}`;

interface SharedValues {
  weights?: string;
  propagate?: boolean;
  without?: string[];
  near?: string;
  holes?: string;
  range?: string;
}

function toNumbers(option: string, text: string | undefined): number[] | undefined {
  if (text === undefined) return undefined;
  const numbers = text.split(',').map((part) => (part.trim() === '' ? NaN : Number(part)));
  demand(numbers.every(Number.isFinite), `--${option} takes numbers and commas, not "${text}".`);
  return numbers;
}

export function toCount(option: string, text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  demand(
    isPositiveInteger(Number(text)),
    `--${option} takes a whole number above 0, not "${text}".`,
  );
  return Number(text);
}

/** The one of these flags that was given, if any. */
export function toOneOf<Flag extends string>(
  values: Partial<Record<NoInfer<Flag>, boolean>>,
  flags: readonly Flag[],
): Flag | undefined {
  const given = flags.filter((flag) => values[flag]);
  demand(given.length < 2, `Choose one of --${given.join(' and --')}.`);
  return given[0];
}

function toRange(text: string | undefined): [number, number] | undefined {
  const numbers = toNumbers('range', text);
  if (!numbers) return undefined;
  const [low = NaN, high = NaN] = numbers;
  demand(numbers.length === 2 && low < high, '--range takes a low and a high value: 500,4000.');
  return [low, high];
}

export function toTuple(option: string, text: string, form: string): number[] {
  const numbers = toNumbers(option, text) ?? [];
  demand(numbers.length === form.split(',').length, `--${option} takes ${form}, not "${text}".`);
  return numbers;
}

export function toChoice(values: { box?: string; point?: string[]; not?: string[] }): Choice {
  const points = (['point', 'not'] as const).flatMap((option) =>
    (values[option] ?? []).map((text) => {
      const [x = NaN, y = NaN] = toTuple(option, text, 'X,Y');
      return { x, y, keep: option === 'point' };
    }),
  );
  if (values.box === undefined) return { points };
  const [x = NaN, y = NaN, width = NaN, height = NaN] = toTuple('box', values.box, 'X,Y,W,H');
  demand(width > 0 && height > 0, `--box needs a width and a height above 0, not "${values.box}".`);
  return { box: { x, y, width, height }, points };
}

export function toDetectOptions(values: SharedValues): DetectOptions {
  const { weights, propagate, near, without = [] } = values;
  demand(near === undefined || near === 'low' || near === 'high', '--near takes low or high.');
  return {
    weights,
    propagate,
    near,
    steps: Object.fromEntries(without.flatMap((list) => list.split(',')).map((s) => [s, false])),
    holes: toNumbers('holes', values.holes),
    range: toRange(values.range),
  };
}
