// A Detection's `state`. Callers only pass it on, so its form may change with any release.
import { dataClassOf, isPositiveInteger } from './arguments.ts';
import type { Depth, Method, Near, Pixels } from './types.ts';

/** `cpp/video/state.h` says what the members are. */
export interface State {
  method: Method;
  photo: { width: number; height: number };
  orientation: number;
  glimpse: Pixels;
  age: number;
  isChosen: boolean;
  reading?: { near: Near; range?: [number, number]; isFixed: boolean };
}

function isCount(value: unknown, most: number): boolean {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) <= most;
}

function isState(value: unknown): value is State {
  const { method, photo, orientation, glimpse, age, reading } = Object(value) as Partial<State>;
  const [low, high] = Array.isArray(reading?.range) ? reading.range : [0, 1];
  const sides = [photo?.width, photo?.height, glimpse?.width, glimpse?.height];
  return (
    typeof method === 'string' &&
    sides.every((side) => isPositiveInteger(side) && side < 2 ** 31) &&
    dataClassOf(glimpse) === 'Uint8ClampedArray' &&
    glimpse?.data.length === 4 * Number(glimpse?.width) * Number(glimpse?.height) &&
    isCount(Number(orientation) - 1, 7) &&
    isCount(age, 2 ** 30) &&
    [low, high, Math.fround(high - low)].every(Number.isFinite) &&
    low < high
  );
}

/** The state of what `detect` gave. Anything else has none. */
export function stateOf(result: unknown): State | undefined {
  const { state } = Object(result) as { state?: unknown };
  return isState(state) ? state : undefined;
}

/** Of the last frame's result only the state is read, so its large map need not be copied. */
export function withoutLastMap<Options extends { previous?: unknown }>(options: Options): Options {
  const { state } = Object(options.previous) as { state?: unknown };
  return state === undefined ? options : { ...options, previous: { state } };
}

/** After a sequence's first frame, the near end and the scale are the sequence's. */
export function depthAsRead(own: Omit<Depth, 'data'>, { age, reading }: State): typeof own {
  if (age === 0 || !reading) return own;
  return { ...own, near: reading.near, ...(reading.range && { range: [...reading.range] }) };
}
