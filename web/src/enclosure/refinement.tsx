// The two steps that turn the enclosure feature into a whole system.
import { useMemo } from 'preact/hooks';
import type { Saliency } from 'rgbd-saliency';
import { RegionFigure } from '../regions/figure.tsx';
import { greatest } from '../regions/paint.ts';
import { figure, Formula, Worked } from '../ui/formula.tsx';
import { MapFigure, valueIn } from './map-figure.tsx';
import type { StageProps } from './stage.ts';

export function PriorsStage({ scene: { maps }, selection, peak }: StageProps) {
  const factors = [maps.enclosure, maps.depthPrior, maps.centerPrior, maps.backgroundPrior];
  const largestProduct = useMemo(() => {
    const brightest = maps.withPriors.data.indexOf(greatest(maps.withPriors.data));
    return factors.reduce((product, { data }) => product * (data[brightest] ?? 0), peak);
  }, [maps]);
  const here = factors.map((map, index) =>
    figure((index === 0 ? peak : 1) * valueIn(map, selection)),
  );
  return (
    <div class="gallery three">
      <div class="prose">
        <h2>Three hunches</h2>
        <p>
          Salient things tend to be near, central, and unlike whatever runs along the picture’s
          edge. Each hunch is a map, and all multiply the enclosure. Dividing by <Formula of="m" />,
          the picture’s largest product, brings the peak to 1.
        </p>
        <Formula block of="S_{b} = S · w_{d} · w_{c} · w_{b} / m" />
        {largestProduct > 0 && (
          <Worked
            of={`${here.join(' · ')} / ${figure(largestProduct)} = ${figure(valueIn(maps.withPriors, selection), 2)}`}
          />
        )}
      </div>
      <MapFigure
        selection={selection}
        map={maps.enclosure}
        title="Before: enclosure"
        symbol="S"
        unit={peak}
      />
      <MapFigure
        selection={selection}
        map={maps.withPriors}
        title="After: with priors"
        symbol="S_{b}"
      />
      <MapFigure selection={selection} map={maps.depthPrior} title="Depth prior" symbol="w_{d}" />
      <MapFigure selection={selection} map={maps.centerPrior} title="Centre prior" symbol="w_{c}" />
      <MapFigure
        selection={selection}
        map={maps.backgroundPrior}
        title="Background prior"
        symbol="w_{b}"
      />
    </div>
  );
}

export function GrabCutStage({
  scene: { maps },
  selection,
  photo,
}: StageProps & { photo: ImageBitmap }) {
  const here = (map: Saliency): string => figure(valueIn(map, selection));
  return (
    <div class="gallery three">
      <div class="prose">
        <h2>Colour has the last word</h2>
        <p>
          GrabCut learns the colours of the map’s strong and weak parts, and cuts the photo between
          them. Its mask clears what is left in the background.
        </p>
        <Formula block of="S_{g} = A · S_{b}" />
        <Worked of={`${here(maps.mask)} · ${here(maps.withPriors)} = ${here(maps.result)}`} />
      </div>
      <MapFigure
        selection={selection}
        map={maps.withPriors}
        title="Before: with priors"
        symbol="S_{b}"
      />
      <MapFigure
        selection={selection}
        map={maps.result}
        title="After: the final map"
        symbol="S_{g}"
      />
      <span class="wide-only" />
      <RegionFigure selection={selection} picture={photo} label="The photo" />
      <MapFigure selection={selection} map={maps.mask} title="GrabCut’s mask" symbol="A" />
    </div>
  );
}
