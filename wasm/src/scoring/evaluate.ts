import { dataClassOf } from '../arguments.ts';
import type { Decodable } from '../input/decodable.ts';
import { prepareFile } from '../input/file.ts';
import { preparePixels, prepareValues } from '../input/memory.ts';
import { readOptions } from '../options.ts';
import { type Job, withCore } from '../runtime/core.ts';
import { isSource } from '../runtime/source.ts';
import {
  averageOver,
  type EvaluateOptions,
  type MapInput,
  type ScoredPair,
  type ScoredPairs,
} from './pairs.ts';
import { completeScores, type Scores } from './scores.ts';

async function prepareMap(job: Job, map: MapInput, role: string): Promise<Decodable> {
  if (isSource(map)) return prepareFile(job, map, role, {});
  const isRgba = dataClassOf(map).startsWith('Uint8') && map.data.length > map.width * map.height;
  if (isRgba) return preparePixels(job, map, role);
  return prepareValues(job, map, role);
}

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
