import './chart.css';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

export interface Axis {
  title: string;
  /** In rising order. The first and last are the ends. */
  ticks: number[];
  format?: (tick: number) => string;
}

export interface Line {
  name: string;
  points: [x: number, y: number][];
  color?: string;
  dashes?: string;
  faint?: boolean;
}

interface ChartProps {
  x: Axis;
  y: Axis;
  lines: Line[];
  /** Where to draw an upright rule. */
  cursor?: number;
  height: number;
}

function placeOn({ ticks }: Axis, from: number, to: number): (value: number) => number {
  const [low = 0, high = 1] = [ticks[0], ticks.at(-1)];
  return (value) =>
    from + (to - from) * Math.min(Math.max((value - low) / (high - low || 1), 0), 1);
}

export function Chart({ x, y, lines, cursor, height }: ChartProps) {
  // Drawn at its real width, so that its text keeps one size.
  const element = useRef<SVGSVGElement>(null);
  const [width, setWidth] = useState(400);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);

  const [left, top] = [40, 28];
  const [right, bottom] = [width - 14, height - 36];
  const [across, up] = [placeOn(x, left, right), placeOn(y, bottom, top)];
  const pathOf = ({ points }: Line): string =>
    `M${points.map(([a, b]) => `${across(a).toFixed(1)} ${up(b).toFixed(1)}`).join('L')}`;
  return (
    <svg
      class="chart"
      ref={element}
      height={height}
      role="img"
      aria-label={`${y.title} against ${x.title}`}
    >
      <text class="title" y={12}>
        {y.title}
      </text>
      {y.ticks.map((tick) => (
        <g key={tick}>
          <path class="rule" d={`M${left} ${up(tick)}H${right}`} />
          <text x={left - 8} y={up(tick) + 4} text-anchor="end">
            {y.format?.(tick) ?? tick}
          </text>
        </g>
      ))}
      {x.ticks.map((tick) => (
        <text key={tick} x={across(tick)} y={bottom + 17} text-anchor="middle">
          {x.format?.(tick) ?? tick}
        </text>
      ))}
      <text class="title" x={(left + right) / 2} y={height - 3} text-anchor="middle">
        {x.title}
      </text>
      {cursor !== undefined && <path class="cursor" d={`M${across(cursor)} ${top}V${bottom}`} />}
      {lines.map((line) => (
        <path
          key={line.name}
          class="line"
          d={pathOf(line)}
          style={{ stroke: line.color }}
          stroke-dasharray={line.dashes}
          opacity={line.faint ? 0.15 : 1}
        />
      ))}
    </svg>
  );
}

/** A sample of a line, for a legend. */
export function LineKey({ color, dashes }: Pick<Line, 'color' | 'dashes'>) {
  return (
    <svg class="chart key" viewBox="0 0 26 8" aria-hidden="true">
      <path class="line" d="M0 4h26" style={{ stroke: color }} stroke-dasharray={dashes} />
    </svg>
  );
}
