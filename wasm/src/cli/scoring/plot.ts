// Precision-recall and F curves as SVG.
import type { Curves } from '../../scoring/scores.ts';
import { printable } from '../terminal.ts';

export interface Series {
  /** Each data set gets a row of panels. */
  dataset?: string;
  name: string;
  curves: Curves;
}

interface Panel {
  xLabel: string;
  yLabel: string;
  xLimit: number;
  points: (curves: Curves) => [x: number, y: number][];
}

const panels: Panel[] = [
  {
    xLabel: 'Recall',
    yLabel: 'Precision',
    xLimit: 1,
    points: ({ recall, precision }) => recall.map((x, level) => [x, precision[level] ?? 0]),
  },
  {
    xLabel: 'Threshold',
    yLabel: 'F-measure',
    xLimit: 255,
    points: ({ F }) => F.map((y, level) => [level, y]),
  },
];

const side = 300;
const margin = { left: 56, top: 24, bottom: 48, right: 16 };
const panelWidth = margin.left + side + margin.right;
const panelHeight = margin.top + side + margin.bottom;
const lineHeight = 20;

/** Okabe and Ito's colours, which colour-blind readers can tell apart. Dashes extend them. */
const colors = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#000000'];
const dashes = ['none', '6 3', '2 3'];

function strokeOf(index: number): string {
  const color = colors[index % colors.length] ?? '';
  const dash = dashes[Math.floor(index / colors.length) % dashes.length] ?? '';
  return `fill="none" stroke="${color}" stroke-width="2" stroke-dasharray="${dash}"`;
}

function text(x: number, y: number, content: string, attributes = 'text-anchor="middle"'): string {
  const escaped = printable(content).replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return `<text x="${x}" y="${y}" ${attributes}>${escaped}</text>`;
}

function axes({ xLabel, yLabel, xLimit }: Panel): string[] {
  const ticks = [0, 1, 2, 3, 4, 5].flatMap((step) => {
    const offset = (step * side) / 5;
    return [
      `<path d="M${offset} 0v${side}M0 ${offset}h${side}" stroke="#ddd"/>`,
      text(offset, side + 18, String((step * xLimit) / 5)),
      text(-8, side - offset + 4, String(step / 5), 'text-anchor="end"'),
    ];
  });
  return [
    ...ticks,
    text(side / 2, side + 38, xLabel),
    text(-side / 2, -40, yLabel, 'text-anchor="middle" transform="rotate(-90)"'),
  ];
}

function drawPanel(panel: Panel, origin: string, series: Series[], names: string[]): string[] {
  const lines = series.map(({ name, curves }) => {
    const points = panel
      .points(curves)
      .map(([x, y]) => `${((x / panel.xLimit) * side).toFixed(1)},${((1 - y) * side).toFixed(1)}`);
    return `<polyline points="${[...new Set(points)].join(' ')}" ${strokeOf(names.indexOf(name))}/>`;
  });
  const dataset = series[0]?.dataset;
  const title = dataset === undefined ? [] : [text(side / 2, -8, dataset)];
  return [`<g transform="translate(${origin})">`, ...title, ...axes(panel), ...lines, '</g>'];
}

function drawLegend(names: string[], left: number): string[] {
  return names.flatMap((name, index) => {
    const y = margin.top + (index + 0.5) * lineHeight;
    return [
      `<path d="M${left} ${y}h24" ${strokeOf(index)}/>`,
      text(left + 32, y + 4, name, 'text-anchor="start"'),
    ];
  });
}

/** An SVG file with both kinds of curve side by side, and a legend. */
export function plotCurves(series: Series[]): string {
  const names = [...new Set(series.map(({ name }) => name))];
  const datasets = [...new Set(series.map(({ dataset }) => dataset))];
  const drawRow = (dataset: string | undefined, row: number): string[] =>
    panels.flatMap((panel, column) => {
      const origin = `${column * panelWidth + margin.left} ${row * panelHeight + margin.top}`;
      const own = series.filter((one) => one.dataset === dataset);
      return drawPanel(panel, origin, own, names);
    });
  const legendLeft = panels.length * panelWidth;
  const width = legendLeft + 48 + 8 * Math.max(...names.map(({ length }) => length));
  const height = Math.max(
    datasets.length * panelHeight,
    2 * margin.top + names.length * lineHeight,
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="13" role="img">`,
    '<title>Precision against recall, and F-measure against threshold</title>',
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...datasets.flatMap(drawRow),
    ...drawLegend(names, legendLeft),
    '</svg>\n',
  ].join('\n');
}
