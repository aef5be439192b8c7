// The large network, which is downloaded only when the visitor asks for it.
import { computed, signal } from '@preact/signals';
import { downloads, engine } from './engine.ts';
import { messageOf } from './message.ts';
import { best } from './methods.ts';

/** Of its two files together. A server that compresses them does not say. */
export const bestMegabytes = 15;

export const bestState = signal<'absent' | 'loading' | 'ready'>('absent');
export const bestFault = signal<string>();

export const bestMegabytesLoaded = computed(() => {
  const { 'dinov2-small.safetensors': backbone, 'semantic-fusion.safetensors': heads } =
    downloads.value;
  return ((backbone?.loaded ?? 0) + (heads?.loaded ?? 0)) / 1e6;
});

export function loadBest(): void {
  if (bestState.peek() !== 'absent') return;
  bestState.value = 'loading';
  bestFault.value = undefined;
  engine.load(best).then(
    () => (bestState.value = 'ready'),
    (error: unknown) => {
      bestState.value = 'absent';
      bestFault.value = messageOf(error);
    },
  );
}

const storageKey = 'rgbd-saliency: prefers best';

/** A browser that blocks storage throws at the mention of it. Nothing is remembered there. */
function inStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export const prefersBest = signal(inStorage((storage) => storage.getItem(storageKey)) === 'true');

export function preferBest(isPreferred: boolean): void {
  prefersBest.value = isPreferred;
  inStorage((storage) => storage.setItem(storageKey, String(isPreferred)));
}
