import { useMemo } from 'preact/hooks';
import type { FusionScene, Propagation, PropagationSettings } from 'rgbd-saliency/explain';
import { settings } from '../address.ts';
import { heat } from '../color.ts';
import { RegionFigure } from '../regions/figure.tsx';
import { paintRegions } from '../regions/paint.ts';
import type { Selection } from '../regions/selection.ts';
import { Chart } from '../ui/chart.tsx';
import { Slider } from '../ui/controls.tsx';
import { figure, Formula, Worked } from '../ui/formula.tsx';
import { Legend, Picture } from '../ui/picture.tsx';
import { cues, restoreCues } from './cues.tsx';
import { Graph } from './graph.tsx';

interface Props {
  scene: FusionScene;
  selection: Selection;
  propagation: Propagation;
  mosaic: ImageData;
}

const knobs = [
  { name: 'alpha', setting: settings.alpha, symbol: 'α', meaning: 'reach' },
  { name: 'colorSigma', setting: settings.delta1, symbol: 'δ_{1}', meaning: 'colour tolerance' },
  { name: 'depthSigma', setting: settings.delta2, symbol: 'δ_{2}', meaning: 'depth tolerance' },
] as const;

export function chosenSettings(scene: FusionScene): PropagationSettings {
  const chosen = { ...scene.settings };
  for (const { name, setting } of knobs) chosen[name] = setting.value ?? chosen[name];
  return chosen;
}

/** The step after the last iteration is the finished map. */
function Solver({ iterations, shown }: { iterations: Propagation['iterations']; shown: number }) {
  const count = iterations.length;
  const residuals = [1, ...iterations.map(({ residual }) => residual)];
  const residual = residuals[shown]?.toExponential(1);
  // An exact solution has no logarithm.
  const powers = residuals.map((each) => Math.max(Math.log10(each), -6));
  const top = Math.ceil(Math.max(...powers) / 2) * 2;
  return (
    <>
      <Slider
        range={{ min: 0, max: count + 1, step: 1 }}
        value={shown}
        text={residual ? `${shown} of ${count}, residual ${residual}` : `finished, after ${count}`}
        onInput={(value) => (settings.iteration.value = value <= count ? value : undefined)}
      >
        Iteration
      </Slider>
      <Chart
        x={{ title: 'Conjugate-gradient iterations', ticks: [...new Set([0, count >> 1, count])] }}
        y={{
          title: 'Residual',
          ticks: Array.from({ length: top / 2 + 4 }, (_, index) => 2 * index - 6),
          format: (power) => (power ? `1e${power}` : '1'),
        }}
        lines={[
          {
            name: 'Residual',
            points: powers.map((power, step) => [step, power]),
          },
        ]}
        cursor={shown}
        height={130}
      />
    </>
  );
}

/** How the last iteration's share becomes the region's saliency. */
function Stretch({ propagation, selection }: Pick<Props, 'propagation' | 'selection'>) {
  const { region } = selection;
  const { lowShare: low, highShare: high } = propagation;
  const shares = propagation.iterations.at(-1)?.scores;
  if (!(high > low)) return null;
  const digits = 3 + Math.max(Math.round(-Math.log10(high - low)), 0);
  const [share, least, most] = [shares?.[region], low, high].map((each) =>
    figure(each, digits),
  ) as [string, string, string];
  return (
    <>
      <p>
        Last, the middle of the shares’ range is stretched from 0 to 1. What lies beyond is clipped,
        which clears the haze.
      </p>
      <Worked
        of={`clip((${share} − ${least}) / (${most} − ${least})) = ${figure(propagation.saliency[region])}`}
      />
    </>
  );
}

export function PropagationStage({ scene, selection, propagation, mosaic }: Props) {
  const { regions, region } = selection;
  const { iterations, threshold, backgroundThreshold } = propagation;
  const tuning = chosenSettings(scene);
  const shown = Math.min(settings.iteration.value ?? Infinity, iterations.length + 1);
  const isFinished = shown > iterations.length;
  const scores = isFinished ? propagation.saliency : iterations[shown - 1]?.scores;
  const isAtDefaults =
    knobs.every(({ setting }) => setting.value === undefined) &&
    Object.values(cues).every(({ value }) => value);
  const picture = useMemo(
    () => paintRegions(regions, scores ?? regions.area.map(() => 0)),
    [scores],
  );
  const seeds = useMemo(() => {
    const fromZeroToTwo = propagation.seeds.map((seed) => seed + 1);
    return paintRegions(regions, fromZeroToTwo, 2);
  }, [propagation]);
  return (
    <>
      <div class="exhibit">
        <RegionFigure
          selection={selection}
          picture={picture}
          label={isFinished ? 'The finished map' : 'The solver’s estimate'}
          caption={
            <>
              Region {region}’s {isFinished ? 'saliency' : 'share'} is {figure(scores?.[region])}
              <Legend scale={heat} low="0" high="1" />
            </>
          }
        />
        <Solver iterations={iterations} shown={shown} />
        {isFinished && <Stretch propagation={propagation} selection={selection} />}
      </div>
      <div class="prose">
        <h2>Neighbours talk it over</h2>
        <p>
          The network judged each region alone. Now its surest verdicts become seeds,{' '}
          <Formula of="Y" />, and spread to the doubtful regions of like colour and depth.
        </p>
        <div class="gallery two">
          <figure>
            <Picture source={seeds} label="The seeds, and the doubtful regions between them" />
            <figcaption>
              Seeds: salient from {threshold.toFixed(2)}, background up to{' '}
              {backgroundThreshold.toFixed(2)}
            </figcaption>
          </figure>
          <Graph {...{ scene, region, tuning, mosaic }} />
        </div>
        <Formula
          block
          of="a_{ij} = exp(−‖c_{i} − c_{j}‖^{2}/2δ_{1}^{2} − |d_{i} − d_{j}|^{2}/2δ_{2}^{2})"
        />
        <Formula block of="(I − αS) F = Y,   S = M^{−½} A M^{−½}" />
        <p class="hint">
          <Formula of="A" /> holds the affinities <Formula of="a_{ij}" /> of linked regions, from
          their Lab colours <Formula of="c" /> and nearness <Formula of="d" />. <Formula of="M" />{' '}
          has the sums of its rows on the diagonal. <Formula of="Y" /> and the solution{' '}
          <Formula of="F" /> have a column for salient and one for background. A doubtful region’s
          row of <Formula of="Y" /> is faint, and leans as the network did. A region’s share is the
          salient part of its row of <Formula of="F" />.
        </p>
        {knobs.map(({ name, setting, symbol, meaning }) => (
          <Slider
            key={name}
            range={setting}
            value={tuning[name]}
            text={String(tuning[name])}
            onInput={(value) => (setting.value = value)}
          >
            <Formula of={symbol} /> {meaning}
          </Slider>
        ))}
        <div class="links">
          <button
            aria-disabled={isAtDefaults}
            onClick={() => {
              for (const { setting } of knobs) setting.read(null);
              restoreCues();
            }}
          >
            Back to the method’s settings
          </button>
        </div>
      </div>
    </>
  );
}
