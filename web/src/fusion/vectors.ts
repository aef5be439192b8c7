// The seven feature vectors, and where each lies in the network's six input planes.
import type { Activation, FusionScene, Regions } from 'rgbd-saliency/explain';
import { settings } from '../address.ts';

export type VectorName = NonNullable<typeof settings.feature.value>;

interface Vector {
  title: string;
  formula: string;
  meaning: string;
  /** Counted in planes: the two border vectors share the sixth. */
  start: number;
}

const color = '‖c_{i} − c_{j}‖/100';
const depth = '|d_{i} − d_{j}|';

export const vectors: Record<VectorName, Vector> = {
  CL: {
    title: 'Local colour',
    formula: `t_{j} φ_{L} ${color}`,
    meaning: 'How unlike it each nearby region is in colour.',
    start: 0,
  },
  CG: {
    title: 'Global colour',
    formula: `t_{j} φ_{G} ${color}`,
    meaning: 'The same, reaching across the whole picture.',
    start: 1,
  },
  DL: {
    title: 'Local depth',
    formula: `t_{j} φ_{L} ${depth}`,
    meaning: 'How far before or behind it each nearby region is.',
    start: 2,
  },
  DG: {
    title: 'Global depth',
    formula: `t_{j} φ_{G} ${depth}`,
    meaning: 'The same, reaching across the whole picture.',
    start: 3,
  },
  CS: {
    title: 'Compactness',
    formula: 'φ(c_{i}, c_{j}) ‖x_{j} − u_{i}‖',
    meaning: 'How widely its colour is spread. Objects are compact.',
    start: 4,
  },
  CB: {
    title: 'Border colour',
    formula: `t_{j} φ_{G} ${color}`,
    meaning: 'Colour contrast with 160 regions at the border.',
    start: 5,
  },
  DB: {
    title: 'Border depth',
    formula: `t_{j} φ_{G} ${depth}`,
    meaning: 'Depth contrast with the same 160 regions.',
    start: 5.5,
  },
};

export const vectorNames = Object.keys(vectors) as VectorName[];

export function chosenVector({ nearness }: FusionScene): VectorName {
  return settings.feature.value ?? (nearness ? 'DG' : 'CG');
}

/** A vector with one entry for each region. Off the border, a border vector is 0. */
export function vectorOf(
  { border }: FusionScene,
  features: Activation,
  name: VectorName,
): Float32Array {
  const count = features.width * features.height;
  const entries = features.data.subarray(vectors[name].start * count);
  if (!name.endsWith('B')) return entries.subarray(0, count);
  const spread = new Float32Array(count);
  border.forEach((region, index) => (spread[region] = entries[index] ?? 0));
  return spread;
}

export function relativeArea({ area, labels }: Regions, region: number): number {
  return ((area[region] ?? 0) * area.length) / labels.data.length;
}

/** The factors of entry `j` of region `i`'s vector, in the order of its formula. */
export function factorsOf(regions: Regions, name: VectorName, i: number, j: number): number[] {
  const { x, y, l, a, b, nearness, area } = regions;
  const apart = (other: number, ...axes: Float32Array[]): number =>
    Math.hypot(...axes.map((axis) => (axis[i] ?? 0) - (axis[other] ?? 0)));
  const gaussian = (distance: number, sigma: number) => Math.exp(-((distance / sigma) ** 2) / 2);
  if (name === 'CS') {
    const likeness = area.map((size, other) => (size ? gaussian(apart(other, l, a, b), 20) : 0));
    const total = likeness.reduce((sum, each) => sum + each, 0);
    const offset = (axis: Float32Array): number =>
      (axis[j] ?? 0) -
      likeness.reduce((sum, each, other) => sum + each * (axis[other] ?? 0), 0) / total;
    return [likeness[j] ?? 0, Math.hypot(offset(x), offset(y))];
  }
  return [
    relativeArea(regions, j),
    gaussian(apart(j, x, y), name.endsWith('L') ? 0.15 : 0.45),
    name.startsWith('C') ? apart(j, l, a, b) / 100 : apart(j, nearness),
  ];
}
