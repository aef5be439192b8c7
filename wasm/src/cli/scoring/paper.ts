// Results as a paper sets them: a row for each method, a group of columns for each data set, and
// the best of each column in bold.
import type { Row } from '../tables.ts';
import { printable } from '../terminal.ts';

interface Grid {
  /** Empty if there is only one. */
  datasets: string[];
  measures: string[];
  /** Each begins with its name. */
  lines: string[][];
}

interface Style {
  escape: (text: string) => string;
  bold: (text: string) => string;
  arrows: { up: string; down: string };
  missing: string;
  title: (text: string) => string;
  layOut: (grid: Grid) => string[];
}

const latexNames: Record<string, string | undefined> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  // The end of the line above would take these for its arguments.
  '[': '{[}',
  '*': '{*}',
};

const styles = {
  markdown: {
    escape: (text) => text.replace(/[\\`*_[\]<>|&~$]/g, '\\$&'),
    bold: (text) => `**${text}**`,
    arrows: { up: '↑', down: '↓' },
    missing: '–',
    title: (text) => `### ${text}\n\n`,
    layOut({ datasets, measures, lines }) {
      const grouped = datasets.flatMap((set) => measures.map((measure) => `${set} ${measure}`));
      const heads = datasets.length > 0 ? grouped : measures;
      const rule = ['---', ...heads.map(() => '---:')];
      return [['Method', ...heads], rule, ...lines].map((cells) => `| ${cells.join(' | ')} |`);
    },
  },
  latex: {
    escape: (text) => text.replace(/[\\~^<>|[*&%$#_{}]/g, (c) => latexNames[c] ?? `\\${c}`),
    bold: (text) => `\\textbf{${text}}`,
    arrows: { up: '$\\uparrow$', down: '$\\downarrow$' },
    missing: '--',
    title: (text) => `% ${text}\n`,
    layOut({ datasets, measures, lines }) {
      const line = (cells: string[]): string => `${cells.join(' & ')} \\\\`;
      const groups = Array.from({ length: Math.max(1, datasets.length) }, () => measures);
      const spans = datasets.map((set) => `\\multicolumn{${measures.length}}{c}{${set}}`);
      return [
        `\\begin{tabular}{l${` ${'c'.repeat(measures.length)}`.repeat(groups.length)}}`,
        '\\hline',
        ...(spans.length > 0 ? [line(['', ...spans])] : []),
        line(['Method', ...groups.flat()]),
        '\\hline',
        ...lines.map(line),
        '\\hline',
        '\\end{tabular}',
      ];
    },
  },
} satisfies Record<string, Style>;

export type PaperFormat = keyof typeof styles;

export const paperOptions = { markdown: { type: 'boolean' }, latex: { type: 'boolean' } } as const;

export const paperHelp =
  '      --markdown, --latex  print that, with the best of each column in bold';

const isLowerBetter = (measure: string): boolean => measure === 'MAE';

/** What is equal as printed is equally good. */
function toColumn(values: (number | undefined)[], measure: string, style: Style): string[] {
  const texts = values.map((value) => value?.toFixed(3));
  const shown = texts.filter((text) => text !== undefined).map(Number);
  const best = isLowerBetter(measure) ? Math.min(...shown) : Math.max(...shown);
  return texts.map((text) => {
    if (text === undefined) return style.missing;
    return Number(text) === best && values.length > 1 ? style.bold(text) : text;
  });
}

/** Each row has a `name`, perhaps a `dataset`, and its scores. */
export function toPaperTable(rows: Row[], format: PaperFormat, title?: string): string {
  const style: Style = styles[format];
  const asText = (value: unknown): string => style.escape(printable(String(value)));
  const distinct = (key: string): unknown[] => [...new Set(rows.map((row) => row[key]))];
  const [names, datasets] = [distinct('name'), distinct('dataset')];
  const measures = Object.keys(rows[0] ?? {}).filter((key) => !['name', 'dataset'].includes(key));

  const columns = datasets.flatMap((dataset) => {
    const own = names.map((name) => rows.find((r) => r.name === name && r.dataset === dataset));
    const valuesOf = (measure: string) => own.map((row) => row && Number(row[measure]));
    return measures.map((measure) => toColumn(valuesOf(measure), measure, style));
  });
  const lines = style.layOut({
    datasets: datasets.filter((dataset) => dataset !== undefined).map(asText),
    measures: measures.map(
      (name) => `${name} ${style.arrows[isLowerBetter(name) ? 'down' : 'up']}`,
    ),
    lines: names.map((name, at) => [asText(name), ...columns.map((cells) => cells[at] ?? '')]),
  });
  return `${title === undefined ? '' : style.title(title)}${lines.join('\n')}\n`;
}
