import path from 'node:path';
import { parseArgs } from 'node:util';
import { demand } from '../arguments.ts';
import { defaultMethod } from '../detect.ts';
import type { Scores } from '../scoring/scores.ts';
import type { Method } from '../types.ts';
import { Dataset, type Run } from './dataset.ts';
import type { Keyed } from './marks.ts';
import { sharedHelp, sharedOptions, toCount, toDetectOptions } from './options.ts';
import { plotCurves, type Series } from './plot.ts';
import { type Row, toCsv, toJson, toTable } from './tables.ts';
import { protectOthersFiles, writeWhole } from './write.ts';

const help = `Usage: rgbd-saliency eval FOLDER [options]

Scores methods, or anyone's maps, against the masks in FOLDER/GT.
Methods read FOLDER/RGB, and FOLDER/depth if there is one.

  -m, --method NAME      a method to score (may be repeated; default: ${defaultMethod})
      --maps FOLDER      maps to score (may be repeated); --propagate refines them
      --json, --csv      print that, with every score, in place of a table
      --each             one row for each picture
      --curves FILE      write the curves: a plot (.svg) or numbers (.csv)
${sharedHelp}

Examples:
  rgbd-saliency eval NLPR
  rgbd-saliency eval NLPR -m lbe -m acsd --maps my-maps --curves curves.svg
  rgbd-saliency eval NLPR --maps my-maps --each --csv > scores.csv
`;

const options = {
  ...sharedOptions,
  method: { type: 'string', short: 'm', multiple: true },
  maps: { type: 'string', multiple: true },
  json: { type: 'boolean' },
  csv: { type: 'boolean' },
  each: { type: 'boolean' },
  curves: { type: 'string' },
} as const;

function curvesAsCsv(series: Series[]): string {
  const rows = series.flatMap(({ name, curves }) =>
    curves.F.map((F, threshold): Keyed<'curves', string | number> => {
      const at = (curve: number[]): number => curve[threshold] ?? NaN;
      const { precision, recall, E } = curves;
      return { name, threshold, precision: at(precision), recall: at(recall), F, E: at(E) };
    }),
  );
  return toCsv(rows);
}

function curvesWriter(file: string, force: boolean): (series: Series[]) => void {
  const format = { '.svg': plotCurves, '.csv': curvesAsCsv }[path.extname(file).toLowerCase()];
  demand(format !== undefined, '--curves takes a file name that ends in .svg or .csv.');
  if (!force) protectOthersFiles([file]);
  return (series) => writeWhole(file, format(series), force);
}

/** A table leaves out precision and recall, to fit a terminal. */
function toRow(labels: Row, scores: Scores, isTable: boolean): Row {
  const shown = Object.entries(scores).filter(
    ([key]) => key !== 'curves' && !(isTable && /Precision|Recall/.test(key)),
  );
  return { ...labels, ...Object.fromEntries<number>(shown) };
}

export async function evalCommand(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    options,
    allowPositionals: true,
    allowNegative: true,
  });
  if (values.help) return void process.stdout.write(help);
  const [folder] = positionals;
  demand(folder !== undefined && positionals.length === 1, 'Name one folder to score.');
  const { json = false, csv = false, each = false, maps = [], force = false, curves } = values;
  demand(!(json && csv), 'Choose one of --json and --csv.');
  const writeCurves = curves === undefined ? undefined : curvesWriter(curves, force);
  const settings = { ...toDetectOptions(values), colorOnly: values['color-only'] };
  const runsOwn = maps.length === 0 || values.weights !== undefined;
  const methods = (values.method ?? (runsOwn ? [undefined] : [])) as (Method | undefined)[];
  demand(
    methods.length > 0 || values.without === undefined,
    '--without is for a method, not for --maps.',
  );

  const dataset = new Dataset(folder, toCount('jobs', values.jobs));
  const rows: Row[] = [];
  const series: Series[] = [];
  async function add(name: string, score: (run: Run) => Promise<Scores>): Promise<void> {
    const addRow = (labels: Row, scores: Scores): void =>
      void rows.push(toRow({ name, ...labels }, scores, !json && !csv));
    const onPicture = (mask: string, scores: Scores): void =>
      addRow({ picture: path.basename(mask) }, scores);
    const scores = await score(each ? { name, onPicture } : { name });
    if (!each) addRow({}, scores);
    series.push({ name, curves: scores.curves });
  }
  for (const method of methods) {
    const name = method ?? values.weights ?? defaultMethod;
    await add(name, (run) => dataset.scoreMethod({ ...settings, method }, run));
  }
  for (const mapFolder of maps)
    await add(mapFolder, (run) => dataset.scoreMaps(mapFolder, settings, run));

  if (json) process.stdout.write(toJson(each || rows.length > 1 ? rows : rows[0]));
  else process.stdout.write(csv ? toCsv(rows) : toTable(rows));
  writeCurves?.(series);
}
