import { classOf, demand, isPositiveInteger } from './arguments.ts';
import { type Choice, checkChoice } from './choice.ts';
import { depthOptionNames } from './input/depth.ts';
import { pickOptions } from './options.ts';
import { snapshot } from './runtime/snapshot.ts';
import { type State, stateOf, withoutLastMap } from './state.ts';
import type { Steps } from './steps.ts';
import type { DepthOptions, Method, Source } from './types.ts';

/** The options of `detect`. */
export interface DetectOptions extends DepthOptions, Choice {
  /**
   * By default `pixel-fusion`; with a box or points, `semantic-fusion`; with `weights`, the method
   * that they were trained for; with `previous`, its method.
   */
  method?: Method;
  /** Laplacian propagation. It is on by default for `deep-fusion` alone. */
  propagate?: boolean;
  /** Steps of the method to switch off, by name. */
  steps?: Steps;
  /** The longer side of a smaller map. A map is never larger than the photo. */
  maxSize?: number;
  /** In a video, the last frame's result. The map then holds still, and keeps to a chosen object. */
  previous?: { state: unknown };
  /** Your own trained weights, in place of the package's. */
  weights?: Source;
  signal?: AbortSignal;
}

const optionNames = [
  'method',
  'box',
  'points',
  'previous',
  'propagate',
  'steps',
  'maxSize',
  'weights',
  ...depthOptionNames,
  'signal',
] as const;

/** The options, copied and checked. */
export interface DetectSettings extends Omit<DetectOptions, 'previous'> {
  maxSize: number;
  previous?: State;
}

const largestSide = 2 ** 31 - 1;

/** The option `maxSize`, as the core takes it. */
export function toLongerSide(maxSize: unknown = largestSide): number {
  demand(isPositiveInteger(maxSize), 'maxSize must be a whole number above 0.');
  return Math.min(maxSize, largestSide);
}

function checkTypes({
  method,
  propagate,
  steps = {},
}: Partial<Record<keyof DetectOptions, unknown>>): void {
  demand(method === undefined || typeof method === 'string', 'The method must be given by name.');
  demand(
    propagate === undefined || typeof propagate === 'boolean',
    'propagate must be true or false.',
  );
  demand(
    classOf(steps) === 'Object' &&
      Object.values(steps as object).every((on) => on === undefined || typeof on === 'boolean'),
    'steps must give true or false for each name, as in { grabCut: false }.',
  );
}

export function readDetectOptions(options: DetectOptions | undefined): DetectSettings {
  const given = snapshot(withoutLastMap(pickOptions(options, 'detect', optionNames)));
  checkTypes(given);
  checkChoice(given);
  const previous = stateOf(given.previous);
  demand(
    given.previous === undefined || previous !== undefined,
    'previous must be what detect gave for the last frame, or { state } from that. Leave it out for the first frame.',
  );
  return { ...given, maxSize: toLongerSide(given.maxSize), previous };
}
