import { useState } from 'preact/hooks';
import type { Method, Scores } from 'rgbd-saliency';
import { comparedNames, methods } from '../methods.ts';
import { Chart, type Line, LineKey } from '../ui/chart.tsx';

const columns = { S: 'S', MAE: 'MAE', maxF: 'max F', weightedF: 'wtd F', maxE: 'max E' };
const columnNames = Object.keys(columns) as (keyof typeof columns)[];
const unit = [0, 0.25, 0.5, 0.75, 1];

/** Four colours, each solid and dashed. */
function strokeOf(method: Method): Pick<Line, 'color' | 'dashes'> {
  const index = comparedNames.indexOf(method);
  return { color: `var(--series-${(index % 4) + 1})`, dashes: index < 4 ? undefined : '5 4' };
}

export function Scoreboard({ rows }: { rows: { method: Method; scores: Scores }[] }) {
  const [pointed, point] = useState<Method>();
  const best = (column: keyof typeof columns): number =>
    (column === 'MAE' ? Math.min : Math.max)(...rows.map(({ scores }) => scores[column]));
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
        <caption>Scores against the mask. Only MAE is better when low.</caption>
        <thead>
          <tr>
            <th scope="col">Method</th>
            {columnNames.map((column) => (
              <th key={column} scope="col">
                {columns[column]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody onPointerLeave={() => point(undefined)}>
          {rows.map(({ method, scores }) => (
            <tr key={method} onPointerEnter={() => point(method)}>
              <th scope="row">
                <LineKey {...strokeOf(method)} /> {methods[method].title}
              </th>
              {columnNames.map((column) => {
                const text = scores[column].toFixed(3);
                return (
                  <td key={column}>
                    {scores[column] === best(column) ? <mark>{text}</mark> : text}
                  </td>
                );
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
    </section>
  );
}
