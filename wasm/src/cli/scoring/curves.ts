// The file that `eval --curves` writes.
import path from 'node:path';
import { demand } from '../../arguments.ts';
import type { Keyed } from '../files/ours.ts';
import { protectOthersFiles, writeWhole } from '../files/write.ts';
import { toCsv } from '../tables.ts';
import { plotCurves, type Series } from './plot.ts';

function curvesAsCsv(series: Series[]): string {
  const rows = series.flatMap(({ curves, ...labels }) =>
    curves.F.map((F, threshold): Keyed<'curves', string | number> => {
      const at = (curve: number[]): number => curve[threshold] ?? NaN;
      const { precision, recall, E } = curves;
      return { ...labels, threshold, precision: at(precision), recall: at(recall), F, E: at(E) };
    }),
  );
  return toCsv(rows);
}

/** Checks now that the file can be written later. */
export function curvesWriter(file: string, force: boolean): (series: Series[]) => void {
  const format = { '.svg': plotCurves, '.csv': curvesAsCsv }[path.extname(file).toLowerCase()];
  demand(format !== undefined, '--curves takes a file name that ends in .svg or .csv.');
  if (!force) protectOthersFiles([file]);
  return (series) => writeWhole(file, format(series), force);
}
