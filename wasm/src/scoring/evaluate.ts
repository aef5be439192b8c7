import { readOptions } from '../options.ts';
import { withCore } from '../runtime/core.ts';
import { averageOver, type EvaluateOptions, type ScoredPair, type ScoredPairs } from './pairs.ts';
import { prepareMap } from './prepare.ts';
import { completeScores, type Scores } from './scores.ts';

function scorePair({ saliency, mask }: ScoredPair): Promise<Scores> {
  return withCore(async (job) => {
    const map = await prepareMap(job, saliency, 'saliency map');
    const truth = await prepareMap(job, mask, 'mask');
    const { precision, recall, F, E, ...whole } = job.core.score(map.decode(), truth.decode());
    return completeScores({
      count: 1,
      ...whole,
      adaptiveF: F.adaptive,
      adaptiveE: E.adaptive,
      adaptivePrecision: precision.adaptive,
      adaptiveRecall: recall.adaptive,
      curves: {
        precision: [...precision.curve],
        recall: [...recall.curve],
        F: [...F.curve],
        E: [...E.curve],
      },
    });
  });
}

/**
 * Scores saliency maps against true masks, as PySODMetrics 1.6.2 does. A map scores the same as
 * its 8-bit PNG file would.
 */
export async function evaluate(pairs: ScoredPairs, options?: EvaluateOptions): Promise<Scores> {
  return averageOver(pairs, scorePair, readOptions(options, 'evaluate', ['signal']).signal);
}
