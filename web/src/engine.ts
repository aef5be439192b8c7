// The main thread's handle on the worker, which does all the computing.
import { signal } from '@preact/signals';
import { proxy, wrap } from 'comlink';
import type { AssetName, LoadProgress } from 'rgbd-saliency';
import type { Engine } from './worker/index.ts';

const worker = new Worker(new URL('./worker/index.ts', import.meta.url), { type: 'module' });
export const engine = wrap<Engine>(worker);

/** The package's files that have begun to load, in that order. */
export const downloads = signal<Partial<Record<AssetName, LoadProgress>>>({});
export const hasShownResult = signal(false);
export const hasFailedToStart = signal(false);

worker.addEventListener('error', () => (hasFailedToStart.value = true));
void engine.start(
  proxy((progress) => (downloads.value = { ...downloads.value, [progress.file]: progress })),
);
