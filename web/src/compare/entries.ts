import { useLayoutEffect, useState } from 'preact/hooks';
import type { Method, Scores } from 'rgbd-saliency';
import { engine, hasShownResult } from '../engine.ts';
import { messageOf } from '../message.ts';
import { recipe } from '../recipe.ts';
import { attempt } from '../use-job.ts';

const side = 520;

export interface Entry {
  picture?: ImageBitmap;
  milliseconds?: number;
  scores?: Scores;
  error?: string;
}

/** Runs the methods one after another, so that each shows as it ends and none outlives the page. */
export function useEntries(names: Method[]) {
  const [entries, setEntries] = useState<Partial<Record<Method, Entry>>>({});
  const [busy, setBusy] = useState(true);
  const { depth } = recipe.value;
  useLayoutEffect(() => {
    const wanted = new AbortController();
    const draw = async (method: Method): Promise<Entry> => ({
      milliseconds: (await engine.summarize({ method, depth })).milliseconds,
      picture: await engine.draw({ kind: 'heat' }, { method, depth }, side),
    });
    const score = async (method: Method): Promise<Entry> => ({
      scores: await engine.scoreMethod({ method, depth }),
    });
    const run = async (): Promise<void> => {
      for (const make of [draw, score]) {
        for (const method of names) {
          const entry = await make(method).catch((error: unknown): Entry => ({
            error: messageOf(error),
          }));
          if (wanted.signal.aborted) return;
          setEntries((last) => ({ ...last, [method]: { ...last[method], ...entry } }));
          if (entry.picture) hasShownResult.value = true;
        }
      }
      setBusy(false);
    };
    setBusy(true);
    setEntries({});
    void run();
    return () => wanted.abort();
  }, [depth, names.join(), attempt.value]);
  return { entries, busy };
}
