import path from 'node:path';
import { parseArgs } from 'node:util';
import { demand } from '../../arguments.ts';
import type { DetectOptions } from '../../detect-options.ts';
import { defaultMethod } from '../../model.ts';
import { mergeScores, type Scores, scoreNames } from '../../scoring/scores.ts';
import type { Method } from '../../types.ts';
import { sharedHelp, sharedOptions, toCount, toDetectOptions, toOneOf } from '../options.ts';
import { type Row, toCsv, toJson, toTable } from '../tables.ts';
import { curvesWriter } from './curves.ts';
import { Dataset } from './dataset.ts';
import { type Maps, mapsHelp, openMaps } from './maps.ts';
import { paperHelp, paperOptions, toPaperTable } from './paper.ts';
import type { Series } from './plot.ts';
import { rowNameOf } from './trials.ts';

const help = `Usage: rgbd-saliency eval FOLDER... [options]

Scores methods, or anyone's maps, against the masks in each FOLDER/GT.
Methods read FOLDER/RGB, and FOLDER/depth if there is one.

  -m, --method NAME      a method to score (may be repeated; default: ${defaultMethod})
${mapsHelp}
      --json, --csv      print that, with every score, in place of a table
${paperHelp}
      --scores A,B,...   the columns, such as S,adaptiveF,MAE
      --each             one row for each picture
      --curves FILE      write the curves: a plot (.svg) or numbers (.csv)
${sharedHelp}

Examples:
  rgbd-saliency eval NLPR
  rgbd-saliency eval NLPR -m lbe -m acsd --maps MyNet=my-maps --curves curves.svg
  rgbd-saliency eval NLPR NJU2K -m deep-fusion --maps MyNet=my-maps --latex
  rgbd-saliency eval NLPR --maps my-maps --each --csv > scores.csv
`;

const options = {
  ...sharedOptions,
  ...paperOptions,
  method: { type: 'string', short: 'm', multiple: true },
  maps: { type: 'string', multiple: true },
  json: { type: 'boolean' },
  csv: { type: 'boolean' },
  scores: { type: 'string' },
  each: { type: 'boolean' },
  curves: { type: 'string' },
} as const;

const formats = ['json', 'csv', 'markdown', 'latex'] as const;
type Format = (typeof formats)[number] | undefined;
type Column = Exclude<keyof Scores, 'curves'>;
type Results = AsyncIterable<[mask: string, scores: Scores]>;

function toColumns(list: string | undefined, format: Format): Column[] {
  const isPaper = format === 'markdown' || format === 'latex';
  const chosen = list?.split(',').map((text) => {
    const name = scoreNames.find((known) => known.toLowerCase() === text.trim().toLowerCase());
    demand(name !== undefined, `--scores takes some of ${scoreNames.join(', ')}; not "${text}".`);
    return name;
  });
  if (isPaper) return chosen ?? ['S', 'maxF', 'maxE', 'MAE'];
  const fitsTerminal = (name: string): boolean => !/Precision|Recall/.test(name);
  return ['count', ...(chosen ?? (format ? scoreNames : scoreNames.filter(fitsTerminal)))];
}

function toText(rows: Row[], format: Format, isList: boolean): string {
  if (format === 'json') return toJson(isList ? rows : rows[0]);
  if (format === 'csv') return toCsv(rows);
  return format ? toPaperTable(rows, format) : toTable(rows);
}

/** The row's name, and its results. `name` is the method's, or that of a weights file. */
async function scoreMethod(
  dataset: Dataset,
  name: string,
  settings: DetectOptions,
  colorOnly: boolean,
): Promise<[string, Results]> {
  const withDepth = !colorOnly && dataset.depthFolder !== undefined;
  const method = await dataset.pool.run((thread) => thread.checkOptions(settings, withDepth));
  return [
    rowNameOf({ ...method, name }, settings.propagate),
    dataset.mapPairs(name, colorOnly, (files, mask, thread) =>
      thread.scoreMethod(files, mask, settings),
    ),
  ];
}

async function* scoreMaps(
  dataset: Dataset,
  maps: Maps,
  { propagate, near, holes, range }: DetectOptions,
  colorOnly: boolean,
): Results {
  const results = propagate
    ? dataset.mapPairs(maps.name, colorOnly, (files, mask, thread) =>
        thread.scoreMap(maps.fileFor(dataset, mask), mask, { ...files, near, holes, range }),
      )
    : dataset.mapMasks(maps.name, (mask, thread) =>
        thread.scoreMap(maps.fileFor(dataset, mask), mask),
      );
  for await (const [mask, { scores, isResized }] of results) {
    if (isResized) maps.countResized();
    yield [mask, scores];
  }
}

export async function evalCommand(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    options,
    allowPositionals: true,
    allowNegative: true,
  });
  if (values.help) return void process.stdout.write(help);
  const { each = false, maps = [], force = false, 'color-only': colorOnly = false } = values;
  const format = toOneOf(values, formats);
  const columns = toColumns(values.scores, format);
  demand(
    !(each && (values.markdown ?? values.latex)),
    '--each is for the plain table, --json or --csv.',
  );
  const writeCurves = values.curves === undefined ? undefined : curvesWriter(values.curves, force);
  const settings = toDetectOptions(values);
  const runsOwn = maps.length === 0 || values.weights !== undefined;
  const methods = (values.method ?? (runsOwn ? [undefined] : [])) as (Method | undefined)[];
  const nameOf = (method?: Method): string => method ?? values.weights ?? defaultMethod;
  demand(
    methods.length > 0 || values.without === undefined,
    '--without is for a method, not for --maps.',
  );
  const needsPhotos = methods.length > 0 || settings.propagate === true;
  const datasets = Dataset.openAll(positionals, needsPhotos, toCount('jobs', values.jobs));
  const models = openMaps(maps, datasets, methods.map(nameOf));

  const rows: Row[] = [];
  const series: Series[] = [];
  async function add(dataset: Dataset, name: string, results: Results): Promise<void> {
    const labels = { ...(datasets.length > 1 && { dataset: dataset.name }), name };
    const cellsOf = (scores: Scores): Row =>
      Object.fromEntries(columns.map((column) => [column, scores[column]]));
    let total: Scores | undefined;
    for await (const [mask, scores] of results) {
      if (each) rows.push({ ...labels, picture: path.basename(mask), ...cellsOf(scores) });
      total = mergeScores(total, scores);
    }
    demand(total !== undefined, `Nothing in "${dataset.folder}" could be scored for ${name}.`);
    if (!each) rows.push({ ...labels, ...cellsOf(total) });
    series.push({ ...labels, curves: total.curves });
  }
  for (const dataset of datasets) {
    for (const method of methods) {
      const own = { ...settings, method };
      await add(dataset, ...(await scoreMethod(dataset, nameOf(method), own, colorOnly)));
    }
    for (const model of models.filter((model) => model.covers(dataset))) {
      const name = rowNameOf(model, settings.propagate);
      await add(dataset, name, scoreMaps(dataset, model, settings, colorOnly));
    }
  }
  for (const model of models) model.report();

  process.stdout.write(toText(rows, format, each || rows.length > 1 || datasets.length > 1));
  writeCurves?.(series);
}
