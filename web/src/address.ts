// Every setting of the page. Those not at their default are kept in the address, after the #.
import { batch, effect, type Signal, signal } from '@preact/signals';
import type { Method } from 'rgbd-saliency';
import { methodNotes } from './methods.ts';
import { sampleNames } from './samples.ts';

interface Setting<T> extends Signal<T> {
  initial: T;
  /** Takes the value from an address. A missing or invalid one means the default. */
  read(text: string | null): void;
}

function setting<T>(initial: T, parse: (text: string) => T | undefined): Setting<T> {
  const value = signal(initial);
  const read = (text: string | null): void => {
    value.value = (text ? parse(text) : undefined) ?? initial;
  };
  return Object.assign(value, { initial, read });
}

/** The first is the default. */
function oneOf<const T extends string | undefined>(choices: readonly T[]): Setting<T> {
  return setting(choices[0] as T, (text) => choices.find((choice) => choice === text));
}

function flag<T extends boolean | undefined>(initial: T): Setting<T | boolean> {
  return setting<T | boolean>(initial, (text) => [true, false].find((is) => String(is) === text));
}

function matching(pattern: RegExp, initial: string): Setting<string> {
  return setting(initial, (text) => pattern.exec(text)?.[0]);
}

export interface Range {
  min: number;
  max: number;
  step: number;
}

function within<T extends number | undefined>(
  range: Range,
  initial: T,
): Setting<T | number> & Range {
  const parse = (text: string): number | undefined => {
    const value = range.step === 1 ? Math.round(Number(text)) : Number(text);
    return value >= range.min && value <= range.max ? value : undefined;
  };
  return Object.assign(setting<T | number>(initial, parse), range);
}

/** `undefined` leaves the choice to the method or the picture. */
export const settings = {
  page: oneOf(['try', 'fusion', 'enclosure', 'compare']),
  sample: oneOf([...sampleNames, 'own']),
  /** Names one of the sets of files that this tab was given. */
  files: matching(/^\w+$/, ''),
  depth: oneOf(['read', 'flipped', 'off', 'flipped-off']),

  view: oneOf(['overlay', 'saliency', 'cutout', 'blur', 'boxes', 'thumbnails', 'implant', 'depth']),
  method: oneOf([undefined, ...(Object.keys(methodNotes) as Method[])]),
  /** marks.ts reads and writes them. */
  marks: matching(/^[\w.]+$/, ''),
  object: within({ min: 1, max: 9999, step: 1 }, undefined),
  propagate: flag(undefined),
  background: matching(/^[\da-f]{6}$/, 'clear'),
  trim: flag(false),
  strength: within({ min: 0.25, max: 4, step: 0.25 }, 1),
  format: oneOf(['png', 'jpg', 'webp']),
  shape: oneOf(['9x16', '1x1', '3x1']),
  electrodes: within({ min: 8, max: 64, step: 1 }, 32),

  stage: oneOf(['regions', 'features', 'network', 'propagation']),
  region: within({ min: 0, max: 1023, step: 1 }, undefined),
  feature: oneOf([undefined, 'CL', 'CG', 'DL', 'DG', 'CS', 'CB', 'DB']),
  depthCue: flag(true),
  borderCue: flag(true),
  compactnessCue: flag(true),
  alpha: within({ min: 0, max: 0.999, step: 0.001 }, undefined),
  delta1: within({ min: 1, max: 40, step: 0.5 }, undefined),
  delta2: within({ min: 0.01, max: 0.5, step: 0.01 }, undefined),
  iteration: within({ min: 0, max: 9999, step: 1 }, undefined),

  step: oneOf(['enclosure', 'contrast', 'priors', 'grabcut']),
  patch: within({ min: 0, max: 9999, step: 1 }, undefined),
  t: within({ min: 0, max: 0.5, step: 0.01 }, 0.05),
};

export type Page = typeof settings.page.value;
export type ViewName = typeof settings.view.value;

export function addressOf(page: Page): string {
  const parameters = new URLSearchParams();
  for (const [name, { value, initial }] of Object.entries(settings)) {
    const shown = name === 'page' ? page : value;
    if (shown !== initial) parameters.set(name, String(shown));
  }
  return `#${parameters.toString()}`;
}

function readAddress(): void {
  const parameters = new URLSearchParams(location.hash.slice(1));
  batch(() => {
    for (const [name, each] of Object.entries(settings)) each.read(parameters.get(name));
  });
}

/** Browsers refuse a change of address for every step of a slider. */
const millisecondsBetweenWrites = 300;
let writtenAt = -Infinity;

function writeAddress(how: 'pushState' | 'replaceState'): void {
  const address = addressOf(settings.page.value);
  // After Back there is nothing to write, and a write might land on the entry of a second Back.
  if (address === (location.hash || '#')) return;
  writtenAt = performance.now();
  history[how](null, '', address === '#' ? location.pathname + location.search : address);
}

/** Makes a change that Back undoes. */
export function inNewEntry(change: () => void): void {
  batch(() => {
    writeAddress('replaceState');
    change();
    writeAddress('pushState');
  });
}

export function followAddress(): void {
  readAddress();
  // Unlike hashchange, this comes before any timer can see the new entry.
  addEventListener('popstate', readAddress);
  effect(() => {
    addressOf(settings.page.value);
    const wait = writtenAt + millisecondsBetweenWrites - performance.now();
    const timer = setTimeout(() => writeAddress('replaceState'), wait);
    return () => clearTimeout(timer);
  });
}
