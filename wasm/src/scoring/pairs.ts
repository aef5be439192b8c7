// Walking through a caller's pairs, apart from how and where each is scored.
import { demand, throwIfAborted } from '../arguments.ts';
import { messageOf, SaliencyError } from '../error.ts';
import { snapshot } from '../runtime/snapshot.ts';
import type { Pixels, Saliency, Source } from '../types.ts';
import { mergeScores, type Scores } from './scores.ts';

/** A grey picture: a file, values from 0 to 1, or bytes, either one or four (RGBA) to a pixel. */
export type MapInput = Source | Saliency | Pixels;

/** A saliency map and the true mask, of one size. */
export interface ScoredPair {
  saliency: MapInput;
  mask: MapInput;
}

/** Pairs are taken one at a time, so a generator needs to hold only one in memory. */
export type ScoredPairs = Iterable<ScoredPair> | AsyncIterable<ScoredPair>;

/** The options of `evaluate`. */
export interface EvaluateOptions {
  signal?: AbortSignal;
}

const usage = 'Give evaluate a list or a generator of { saliency, mask }.';

function isIterable(value: unknown): boolean {
  return Symbol.iterator in Object(value) || Symbol.asyncIterator in Object(value);
}

export async function averageOver(
  pairs: ScoredPairs,
  scorePair: (pair: ScoredPair) => Promise<Scores>,
  signal: AbortSignal | undefined,
): Promise<Scores> {
  demand(isIterable(pairs), usage);
  let scores: Scores | undefined;
  try {
    for await (const pair of Array.isArray(pairs) ? snapshot<ScoredPairs>(pairs) : pairs) {
      throwIfAborted(signal);
      demand('saliency' in Object(pair) && 'mask' in Object(pair), usage);
      scores = mergeScores(scores, await scorePair(pair));
    }
  } catch (cause) {
    const code = cause instanceof SaliencyError ? cause.code : 'unreadable-source';
    const place = scores ? `Pair ${scores.count + 1}: ` : '';
    throw new SaliencyError(code, place + messageOf(cause), { cause });
  }
  demand(scores !== undefined, `There is nothing to score. ${usage}`);
  return scores;
}
