import { existsSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { demand } from '../arguments.ts';
import { mergeScores, type Scores } from '../scoring/scores.ts';
import { Dataset } from './dataset.ts';
import { isFolder } from './folders.ts';
import type { Keyed } from './marks.ts';
import { basicHelp, basicOptions, toCount, toDetectOptions } from './options.ts';
import { plotCurves } from './plot.ts';
import { toCsv, toTable } from './tables.ts';
import { fusionNames, methods, propagated } from './trials.ts';
import { protectOthersFiles, writeWhole } from './write.ts';

const help = `Usage: rgbd-saliency experiments FOLDER [options]

Redoes the experiments of the Deep Fusion paper and of the slides on Local
Background Enclosure, on FOLDER/RGB, FOLDER/depth and FOLDER/GT.
F, precision and recall are at twice each map's mean. LP is Laplacian propagation.

  -o, --output FOLDER    also write each experiment's curves, and scores.csv
${basicHelp}

Example:
  rgbd-saliency experiments NLPR -o results
`;

const scoresName = 'scores.csv';

interface Experiment {
  title: string;
  plotName: string;
  rows: string[];
}

const withAndWithout = (names: readonly string[]): string[] =>
  names.flatMap((name) => [name, propagated(name)]);
const fusionsOf = (set: string): string[] =>
  withAndWithout([...fusionNames.filter((name) => name.startsWith(set)), 'deep-fusion']);

const experiments: Experiment[] = [
  { title: 'Methods', plotName: 'methods', rows: withAndWithout(methods) },
  {
    title: 'Fusions of the seven fundamental maps',
    plotName: 'fundamental',
    rows: fusionsOf('fundamental'),
  },
  {
    title: "Fusions of the six comparison methods' maps",
    plotName: 'sophisticated',
    rows: fusionsOf('sophisticated'),
  },
  {
    title: 'Enclosure against depth contrast',
    plotName: 'enclosure',
    rows: ['lmh depth contrast', 'gp depth contrast', 'acsd depth contrast', 'lbe alone'],
  },
  { title: "LBE's steps", plotName: 'lbe-steps', rows: ['lbe alone', 'lbe with priors', 'lbe'] },
];

function toRow(name: string, scores: Scores): Omit<Keyed<'scores', string | number>, 'count'> {
  const { adaptiveF: F, adaptivePrecision: precision, adaptiveRecall: recall } = scores;
  return { name, precision, recall, F, maxF: scores.maxF, S: scores.S, MAE: scores.MAE };
}

/** As in the paper's figure, only Deep Fusion is drawn with propagation. */
const isPlotted = (name: string): boolean =>
  name === propagated('deep-fusion') || !name.endsWith(propagated(''));

export async function experimentsCommand(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    options: { ...basicOptions, output: { type: 'string', short: 'o' } },
    allowPositionals: true,
  });
  if (values.help) return void process.stdout.write(help);
  const [folder] = positionals;
  demand(folder !== undefined && positionals.length === 1, 'Name one folder to work on.');
  const { output, force = false } = values;
  const place = (name: string): string => path.join(output ?? '', name);
  if (output !== undefined) {
    demand(isFolder(output) || !existsSync(output), `"${output}" is not a folder.`);
    const names = [...experiments.map(({ plotName }) => `${plotName}.svg`), scoresName];
    if (!force) protectOthersFiles(names.map(place));
  }
  const { near, holes, range } = toDetectOptions(values);
  const dataset = new Dataset(folder, toCount('jobs', values.jobs));

  const totals = new Map<string, Scores>();
  const pictures = dataset.mapPairs('experiments', false, (files, mask, thread) =>
    thread.scoreTrials(files, mask, { near, holes, range }),
  );
  for await (const [, picture] of pictures) {
    for (const [name, scores] of picture) totals.set(name, mergeScores(totals.get(name), scores));
  }
  demand(totals.size > 0, 'Nothing could be scored.');

  const resultsOf = (names: string[]): [string, Scores][] =>
    [...totals]
      .filter(([name]) => names.includes(name))
      .sort(([a], [b]) => names.indexOf(a) - names.indexOf(b));
  for (const { title, rows } of experiments) {
    const table = toTable(resultsOf(rows).map(([name, scores]) => toRow(name, scores)));
    process.stdout.write(`${title}\n${table}\n`);
  }
  if (output === undefined) return;
  for (const { plotName, rows } of experiments) {
    const series = resultsOf(rows.filter(isPlotted)).map(([name, { curves }]) => ({
      name,
      curves,
    }));
    writeWhole(place(`${plotName}.svg`), plotCurves(series), force);
  }
  const rows = [...totals].map(([name, scores]) => ({
    ...toRow(name, scores),
    count: scores.count,
  }));
  writeWhole(place(scoresName), toCsv(rows), force);
}
