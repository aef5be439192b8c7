// Rows of results as text. Every row has the same keys.
import { printable } from './terminal.ts';

export type Row = Record<string, string | number>;

export function toTable(rows: Row[]): string {
  const columns = Object.keys(rows[0] ?? {}).map((key) => {
    const cells = rows.map(({ [key]: value = '' }) => {
      if (typeof value === 'string') return printable(value);
      return value.toFixed(key === 'count' ? 0 : 4);
    });
    const width = cells.reduce((widest, cell) => Math.max(widest, cell.length), key.length);
    const isText = typeof rows[0]?.[key] === 'string';
    return [key, ...cells].map((cell) => (isText ? cell.padEnd(width) : cell.padStart(width)));
  });
  const line = (index: number): string => `${columns.map((cells) => cells[index]).join('  ')}\n`;
  return Array.from({ length: rows.length + 1 }, (_, index) => line(index)).join('');
}

/** A spreadsheet would run text that starts like a formula; an apostrophe keeps it text. */
function csvCell(value: string | number): string {
  if (typeof value === 'number') return String(value);
  const text = printable(value).replace(/^(?=\s*[=+\-@＝＋－＠])|(?<=;)(?=[\s"]*[=+\-@])/g, "'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function toCsv(rows: Row[]): string {
  const lines = [Object.keys(rows[0] ?? {}), ...rows.map((row) => Object.values(row))];
  return lines.map((cells) => `${cells.map(csvCell).join(',')}\n`).join('');
}

/** With no indent, it is one line. */
export function toJson(value: unknown, indent = 2): string {
  return `${JSON.stringify(value, null, indent).split('\n').map(printable).join('\n')}\n`;
}
