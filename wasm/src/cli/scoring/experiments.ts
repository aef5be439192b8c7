import { existsSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { demand } from '../../arguments.ts';
import { methods } from '../../methods.ts';
import { mergeScores, type Scores } from '../../scoring/scores.ts';
import type { DepthOptions } from '../../types.ts';
import { isFolder } from '../files/folders.ts';
import type { Keyed } from '../files/ours.ts';
import { protectOthersFiles, writeWhole } from '../files/write.ts';
import { basicHelp, basicOptions, toCount, toDetectOptions, toOneOf } from '../options.ts';
import { toCsv, toTable } from '../tables.ts';
import { Dataset } from './dataset.ts';
import { type Maps, mapsHelp, openMaps } from './maps.ts';
import { paperHelp, paperOptions, toPaperTable } from './paper.ts';
import { plotCurves } from './plot.ts';
import {
  contrastMethods,
  type Entrant,
  fusionsOf,
  mapSets,
  rowNamesOf,
  variantsOf,
} from './trials.ts';

const help = `Usage: rgbd-saliency experiments FOLDER... [options]

Redoes the experiments of the Deep Fusion paper and of the slides on Local
Background Enclosure, on each FOLDER/RGB, FOLDER/depth and FOLDER/GT.
F, precision and recall are at twice each map's mean. LP is Laplacian propagation.

  -o, --output FOLDER    also write each experiment's curves, and scores.csv
${mapsHelp}
${paperHelp}
${basicHelp}

Examples:
  rgbd-saliency experiments NLPR -o results
  rgbd-saliency experiments NLPR NJU2K --maps MyNet=my-maps --latex
`;

const options = {
  ...basicOptions,
  ...paperOptions,
  output: { type: 'string', short: 'o' },
  maps: { type: 'string', multiple: true },
} as const;

const scoresName = 'scores.csv';

interface Experiment {
  title: string;
  plotName: string;
  rows: string[];
  plotted: string[];
}

/** As in the paper's figures, propagation is drawn only where it is a part of the method. */
function compare(title: string, plotName: string, entrants: Entrant[]): Experiment {
  const plotted = entrants.flatMap((one) => (one.propagates ? rowNamesOf(one) : [one.name]));
  return { title, plotName: `${plotName}.svg`, rows: entrants.flatMap(rowNamesOf), plotted };
}

function list(title: string, plotName: string, rows: string[]): Experiment {
  return { title, plotName: `${plotName}.svg`, rows, plotted: rows };
}

/** The columns of the paper's Table I. Our other methods come after them. */
const paperOrder = ['s-cnn', 'bsca', 'mb+', 'legs', 'lmh', 'acsd', 'gp', 'lbe', 'deep-fusion'];

function inPaperOrder(entrants: Entrant[]): Entrant[] {
  const listed = paperOrder.flatMap((column) => entrants.filter(({ name }) => name === column));
  return [...new Set([...listed, ...entrants])];
}

function planExperiments(ours: Entrant[], guests: Entrant[]): Experiment[] {
  const rivals = [...ours.filter(({ name }) => name === 'deep-fusion'), ...guests];
  const fusions = (title: string, set: string): Experiment =>
    compare(title, set, [...fusionsOf(set), ...rivals]);
  const contrasts = contrastMethods.map((name) => `${name} depth contrast`);
  return [
    compare('Methods', 'methods', [...inPaperOrder(ours), ...guests]),
    fusions('Fusions of the seven fundamental maps', 'fundamental'),
    fusions("Fusions of the six untrained methods' maps", 'sophisticated'),
    list('Enclosure against depth contrast', 'enclosure', [...contrasts, 'lbe alone']),
    list("LBE's steps", 'lbe-steps', ['lbe alone', 'lbe with priors', 'lbe']),
  ];
}

type Totals = Map<string, Scores>;

/** A picture that fails for one map is left out for all, so that the rows compare. */
async function scoreAll(dataset: Dataset, models: Maps[], depth: DepthOptions): Promise<Totals> {
  const guests = models.filter((model) => model.covers(dataset));
  const pictures = dataset.mapPairs('experiments', false, (files, mask, thread) => {
    const maps = guests.map((guest) => ({ name: guest.name, file: guest.fileFor(dataset, mask) }));
    return thread.scoreTrials({ ...files, ...depth }, mask, maps);
  });
  const totals: Totals = new Map();
  for await (const [, { scores, resized }] of pictures) {
    for (const [name, own] of scores) totals.set(name, mergeScores(totals.get(name), own));
    for (const guest of guests) if (resized.includes(guest.name)) guest.countResized();
  }
  demand(totals.size > 0, `Nothing in "${dataset.folder}" could be scored.`);
  return totals;
}

function pick(totals: Totals, names: string[]): [string, Scores][] {
  return [...totals]
    .filter(([name]) => names.includes(name))
    .sort(([a], [b]) => names.indexOf(a) - names.indexOf(b));
}

function toRow([name, scores]: [string, Scores]): Omit<Keyed<'scores', string | number>, 'count'> {
  const { adaptiveF: F, adaptivePrecision: precision, adaptiveRecall: recall } = scores;
  return { name, precision, recall, F, maxF: scores.maxF, S: scores.S, MAE: scores.MAE };
}

function save(folder: string, experiments: Experiment[], totals: Totals, force: boolean): void {
  for (const { plotName, plotted } of experiments) {
    const series = pick(totals, plotted).map(([name, { curves }]) => ({ name, curves }));
    writeWhole(path.join(folder, plotName), plotCurves(series), force);
  }
  const rows = [...totals].map((total) => ({ ...toRow(total), count: total[1].count }));
  writeWhole(path.join(folder, scoresName), toCsv(rows), force);
}

export async function experimentsCommand(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  if (values.help) return void process.stdout.write(help);
  const { output, force = false, maps = [] } = values;
  const format = toOneOf(values, ['markdown', 'latex']);
  const { near, holes, range } = toDetectOptions(values);
  const datasets = Dataset.openAll(positionals, true, toCount('jobs', values.jobs));
  const areSeveral = datasets.length > 1;

  const ours = await methods();
  const taken = [...ours, ...mapSets.flatMap(fusionsOf)].flatMap(rowNamesOf);
  const models = openMaps(maps, datasets, [...taken, ...Object.keys(variantsOf(ours))]);
  const experiments = planExperiments(ours, models);
  const folderOf = ({ name }: Dataset): string => path.join(output ?? '', areSeveral ? name : '');
  if (output !== undefined) {
    demand(isFolder(output) || !existsSync(output), `"${output}" is not a folder.`);
    const names = [...experiments.map(({ plotName }) => plotName), scoresName];
    const files = datasets.flatMap((set) => names.map((name) => path.join(folderOf(set), name)));
    if (!force) protectOthersFiles(files);
  }

  const results = new Map<Dataset, Totals>();
  for (const dataset of datasets) {
    results.set(dataset, await scoreAll(dataset, models, { near, holes, range }));
  }
  for (const model of models) model.report();

  for (const { title, rows: names } of experiments) {
    const rows = [...results].flatMap(([{ name: dataset }, totals]) =>
      pick(totals, names).map((total) => ({ ...(areSeveral && { dataset }), ...toRow(total) })),
    );
    const table = format ? toPaperTable(rows, format, title) : `${title}\n${toTable(rows)}`;
    process.stdout.write(`${table}\n`);
  }
  if (output === undefined) return;
  for (const [dataset, totals] of results) save(folderOf(dataset), experiments, totals, force);
}
