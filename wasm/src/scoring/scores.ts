/** Each has 256 entries. Entry t counts the levels from t upward as salient. */
export interface Curves {
  precision: number[];
  recall: number[];
  F: number[];
  E: number[];
}

/**
 * Scores, averaged over pictures. `adaptive` is at a threshold of twice each map's mean. `max` and
 * `mean` are those of the averaged curve. Higher is better, except for `MAE`.
 */
export interface Scores {
  count: number;
  S: number;
  MAE: number;
  maxF: number;
  meanF: number;
  adaptiveF: number;
  weightedF: number;
  maxE: number;
  meanE: number;
  adaptiveE: number;
  meanPrecision: number;
  meanRecall: number;
  adaptivePrecision: number;
  adaptiveRecall: number;
  curves: Curves;
}

/** In the order of `Scores`. */
export const scoreNames = [
  'S',
  'MAE',
  'maxF',
  'meanF',
  'adaptiveF',
  'weightedF',
  'maxE',
  'meanE',
  'adaptiveE',
  'meanPrecision',
  'meanRecall',
  'adaptivePrecision',
  'adaptiveRecall',
] as const satisfies (keyof Scores)[];

type Averaged = Omit<Scores, `max${string}` | `mean${string}`>;

const meanOf = (curve: number[]): number => curve.reduce((a, b) => a + b) / curve.length;

/** Adds the scores that are read off the curves. */
export function completeScores(scores: Averaged): Scores {
  const { count, S, MAE, adaptiveF, weightedF, adaptiveE, curves } = scores;
  return {
    count,
    S,
    MAE,
    maxF: Math.max(...curves.F),
    meanF: meanOf(curves.F),
    adaptiveF,
    weightedF,
    maxE: Math.max(...curves.E),
    meanE: meanOf(curves.E),
    adaptiveE,
    meanPrecision: meanOf(curves.precision),
    meanRecall: meanOf(curves.recall),
    adaptivePrecision: scores.adaptivePrecision,
    adaptiveRecall: scores.adaptiveRecall,
    curves,
  };
}

/** The scores of two sets of pictures, taken as one. */
export function mergeScores(first: Scores | undefined, second: Scores): Scores {
  if (!first) return second;
  const count = first.count + second.count;
  const mix = (a: number, b = a): number => a + ((b - a) * second.count) / count;
  const score = (name: Exclude<keyof Averaged, 'curves'>): number => mix(first[name], second[name]);
  const curve = (name: keyof Curves): number[] =>
    first.curves[name].map((value, threshold) => mix(value, second.curves[name][threshold]));
  return completeScores({
    count,
    S: score('S'),
    MAE: score('MAE'),
    weightedF: score('weightedF'),
    adaptiveF: score('adaptiveF'),
    adaptiveE: score('adaptiveE'),
    adaptivePrecision: score('adaptivePrecision'),
    adaptiveRecall: score('adaptiveRecall'),
    curves: {
      precision: curve('precision'),
      recall: curve('recall'),
      F: curve('F'),
      E: curve('E'),
    },
  });
}
