import { useMemo } from 'preact/hooks';
import type { EnclosureLevel, EnclosureScene } from 'rgbd-saliency/explain';
import { settings } from '../address.ts';
import { colorAt, gray, paintPixels, sea } from '../color.ts';
import { engine } from '../engine.ts';
import { RegionFigure } from '../regions/figure.tsx';
import { centerOf, paintBoundaries } from '../regions/paint.ts';
import { Chart, LineKey } from '../ui/chart.tsx';
import { Slider } from '../ui/controls.tsx';
import { figure, Formula, Worked } from '../ui/formula.tsx';
import { Fault } from '../ui/status.tsx';
import { useJob } from '../use-job.ts';
import type { StageProps } from './stage.ts';

const { max, step } = settings.t;
const thresholds = Array.from({ length: Math.round(max / step) + 1 }, (_, index) => index * step);
const gapLine = { color: 'var(--series-2)', dashes: '6 4' };

/** An arc about the origin. Angles are in turns. */
function arc(radius: number, start: number, width: number): string {
  const at = (turns: number): string =>
    `${radius * Math.cos(2 * Math.PI * turns)} ${radius * Math.sin(2 * Math.PI * turns)}`;
  // In two halves, since one arc cannot be a whole circle.
  const half = (end: number): string => `A${radius} ${radius} 0 0 1 ${at(end)}`;
  return `M${at(start)}${half(start + width / 2)}${half(start + width)}`;
}

function Compass({ level: { bins, gapStart, gap } }: { level: EnclosureLevel }) {
  return (
    <g class="compass">
      <circle class="ground" r={26.5} />
      {bins.map((isFilled, bin) => (
        <path
          key={bin}
          class={isFilled ? 'bin filled' : 'bin'}
          d={arc(23.5, (bin + 0.1) / bins.length, 0.8 / bins.length)}
        />
      ))}
      <path class="gap" d={arc(32, gapStart, gap)} />
    </g>
  );
}

/** The depth in grey, with the background set in blue. */
function paintBackground(
  { nearness, regions }: EnclosureScene,
  background?: Int32Array,
): ImageData {
  const isBackground = new Uint8Array(regions.area.length);
  for (const patch of background ?? []) isBackground[patch] = 1;
  return paintPixels(nearness, (index) => {
    const near = nearness.data[index] ?? 0;
    return isBackground[regions.labels.data[index] ?? 0]
      ? colorAt(sea, 0.3 + 0.4 * near)
      : colorAt(gray, 0.12 + 0.68 * near);
  });
}

export function AnglesStage({ scene, selection }: StageProps) {
  const { regions } = scene;
  const { value: found, error } = useJob(
    async () => ({
      patch: selection.region,
      ...(await engine.enclose(scene, selection.region, thresholds)),
    }),
    [scene, selection.region],
  );
  const t = settings.t.value;
  const level = found?.levels[Math.round(t / step)];
  const picture = useMemo(() => paintBackground(scene, level?.background), [scene, level]);
  const boundaries = useMemo(() => paintBoundaries(regions), [regions]);
  if (error) return <Fault message={error} />;
  if (!found || !level) return <div class="mat placeholder" aria-busy="true" />;

  const { x, y } = centerOf(regions, found.patch);
  const [fill = 0, gap = 0] = [scene.fill[found.patch], scene.gap[found.patch]];
  const over = (measure: (level: EnclosureLevel) => number): [number, number][] =>
    found.levels.map((each, index) => [index * step, measure(each)]);
  return (
    <>
      <div class="exhibit">
        <RegionFigure
          selection={selection}
          picture={picture}
          boundaries={boundaries}
          label="The depth, with a patch’s background"
          caption="Point at a patch. Blue is its background, within the dashed neighbourhood."
        >
          <g transform={`translate(${x} ${y})`}>
            <circle class="neighborhood" r={found.radius} />
            <Compass level={level} />
          </g>
        </RegionFigure>
        <Slider
          range={settings.t}
          value={t}
          text={t.toFixed(2)}
          onInput={(value) => (settings.t.value = value)}
        >
          Threshold <Formula of="t" />: how far behind counts as background
        </Slider>
      </div>
      <div class="prose">
        <h2>In how many directions?</h2>
        <p>
          An object has background on most sides. A floor or a wall has it on one side at most,
          however far behind. So LBE finds the neighbours that lie behind a patch, and measures only
          the angles that they cover.
        </p>
        <Formula block of="B(P, t) = { Q ∈ N_{P} : d_{Q} < d_{P} − t }" />
        <p class="hint">
          <Formula of="B" /> is the background of patch <Formula of="P" />: the patches of its
          neighbourhood <Formula of="N_{P}" /> whose nearness <Formula of="d" />, from 0 to 1, is
          less by <Formula of="t" />.
        </p>
        <dl class="readings">
          <div>
            <dt>
              <i class="fill" /> Fill <Formula of="f" />
            </dt>
            <dd>{level.fill.toFixed(2)}</dd>
          </div>
          <div>
            <dt>
              <i class="gap" /> Largest gap <Formula of="g" />
            </dt>
            <dd>{level.gap.toFixed(2)}</dd>
          </div>
          <div>
            <dt>
              <i class="background" /> Patches behind
            </dt>
            <dd>{level.background.length}</dd>
          </div>
        </dl>
        <Chart
          height={170}
          x={{ title: 'Threshold t', ticks: [0, max / 2, max] }}
          y={{ title: `Patch ${found.patch}, as the threshold rises`, ticks: [0, 0.5, 1] }}
          lines={[
            { name: 'Fill', points: over((each) => each.fill) },
            { name: 'Gap', points: over((each) => 1 - each.gap), ...gapLine },
          ]}
          cursor={t}
        />
        <p>
          <LineKey /> <Formula of={`F = ${figure(fill)}`} /> is the mean of <Formula of="f" /> up to{' '}
          <Formula of={`σ_{F} = ${found.fillSigma.toFixed(2)}`} />, the local spread of depth.
        </p>
        <p>
          <LineKey {...gapLine} /> <Formula of={`G = ${figure(gap)}`} /> is that of{' '}
          <Formula of="1 − g" /> up to <Formula of={`σ_{G} = ${found.gapSigma.toFixed(2)}`} />, the
          whole picture’s.
        </p>
        <Worked of={`S = F · G = ${figure(fill)} · ${figure(gap)} = ${figure(fill * gap)}`} />
      </div>
    </>
  );
}
