import { Fragment } from 'preact';
import { useState } from 'preact/hooks';
import type { Method, Scores } from 'rgbd-saliency';
import { methodNotes, methodTable } from '../methods.ts';
import { Chart, type Line, LineKey } from '../ui/chart.tsx';

const columns = {
  S: {
    title: 'S',
    meaning: 'Structure: how well the map has the object’s shape, in whole and in parts.',
  },
  MAE: {
    title: 'MAE',
    meaning: 'The mean difference from the mask, pixel by pixel. Only this is better when low.',
  },
  maxF: {
    title: 'max F',
    meaning: 'Precision and recall in one number, at the threshold that suits the map best.',
  },
  weightedF: {
    title: 'wtd F',
    meaning: 'F without a threshold, where errors far from the object cost more.',
  },
  maxE: {
    title: 'max E',
    meaning: 'How well pixels and the overall level align with the mask, at the best threshold.',
  },
};
const columnNames = Object.keys(columns) as (keyof typeof columns)[];
const unit = [0, 0.25, 0.5, 0.75, 1];

/** Four colours, solid, then dashed, then dotted. */
function strokeOf(method: Method): Pick<Line, 'color' | 'dashes'> {
  const index = methodTable.value.findIndex(({ name }) => name === method);
  return {
    color: `var(--series-${(index % 4) + 1})`,
    dashes: [undefined, '5 4', '1.5 3'][index >> 2],
  };
}

export function Scoreboard({ rows }: { rows: { method: Method; scores: Scores }[] }) {
  const [pointed, point] = useState<Method>();
  // What is equal as printed is equally good.
  const best = (column: keyof typeof columns): string =>
    (column === 'MAE' ? Math.min : Math.max)(...rows.map(({ scores }) => scores[column])).toFixed(
      3,
    );
  const linesOf = (pointsOf: (curves: Scores['curves']) => Line['points']): Line[] =>
    rows.map(({ method, scores }) => ({
      name: method,
      points: pointsOf(scores.curves),
      faint: pointed !== undefined && pointed !== method,
      ...strokeOf(method),
    }));
  // Above a map's highest level nothing is chosen, and precision has no meaning.
  const precisionByRecall = linesOf(({ recall, precision }) =>
    recall.flatMap((value, level): Line['points'] =>
      value > 0 ? [[value, precision[level] ?? 0]] : [],
    ),
  );
  return (
    <section class="scoreboard">
      <table>
        <caption>Scores against the mask, from 0 to 1. The best is marked.</caption>
        <thead>
          <tr>
            <th scope="col">Method</th>
            {columnNames.map((column) => (
              <th key={column} scope="col">
                {columns[column].title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody onPointerLeave={() => point(undefined)}>
          {rows.map(({ method, scores }) => (
            <tr key={method} onPointerEnter={() => point(method)}>
              <th scope="row">
                <LineKey {...strokeOf(method)} /> {methodNotes[method].title}
              </th>
              {columnNames.map((column) => {
                const text = scores[column].toFixed(3);
                return <td key={column}>{text === best(column) ? <mark>{text}</mark> : text}</td>;
              })}
            </tr>
          ))}
        </tbody>
      </table>
      <Chart
        height={300}
        x={{ title: 'Recall', ticks: unit }}
        y={{ title: 'Precision', ticks: unit }}
        lines={precisionByRecall}
      />
      <Chart
        height={300}
        x={{ title: 'Threshold', ticks: [0, 64, 128, 192, 255] }}
        y={{ title: 'F-measure', ticks: unit }}
        lines={linesOf(({ F }) => F.map((value, level) => [level, value]))}
      />
      <dl class="facts">
        {Object.values(columns).map(({ title, meaning }) => (
          <Fragment key={title}>
            <dt>{title}</dt>
            <dd>{meaning}</dd>
          </Fragment>
        ))}
      </dl>
    </section>
  );
}
