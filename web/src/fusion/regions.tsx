import { useMemo } from 'preact/hooks';
import type { FusionScene } from 'rgbd-saliency/explain';
import { RegionFigure } from '../regions/figure.tsx';
import { paintBoundaries } from '../regions/paint.ts';
import type { Selection } from '../regions/selection.ts';
import { figure, Formula } from '../ui/formula.tsx';
import { Picture } from '../ui/picture.tsx';
import { relativeArea } from './vectors.ts';

interface Props {
  scene: FusionScene;
  selection: Selection;
  photo: ImageBitmap;
  grid: ImageData;
}

export function RegionsStage({ scene, selection, photo, grid }: Props) {
  const { regions, region } = selection;
  const boundaries = useMemo(() => paintBoundaries(regions), [regions]);
  const show = (digits: number, ...means: Float32Array[]): string =>
    means.map((values) => figure(values[region], digits)).join(', ');
  return (
    <>
      <RegionFigure
        selection={selection}
        picture={photo}
        boundaries={boundaries}
        label="The photo’s regions"
        caption="Point at a region to follow it through every stage. Click to keep it."
      />
      <div class="prose">
        <h2>A thousand small pieces</h2>
        <p>
          SLIC starts from a 32 × 32 grid and bends each cell until it follows the edges of colour.
          From here on, a region is just its size, place, colour and depth.
        </p>
        <div class="beside">
          <div>
            <h3>Region {region}</h3>
            <dl class="facts">
              <dt>
                Area <Formula of="t" />
              </dt>
              <dd>
                {figure(relativeArea(regions, region), 2)} of the mean ({show(0, regions.area)}{' '}
                pixels)
              </dd>
              <dt>
                Centre <Formula of="x" />
              </dt>
              <dd>{show(2, regions.x, regions.y)}</dd>
              <dt>
                Lab <Formula of="c" />
              </dt>
              <dd>{show(0, regions.l, regions.a, regions.b)}</dd>
              <dt>
                Nearness <Formula of="d" />
              </dt>
              <dd>{scene.nearness ? show(2, regions.nearness) : 'No depth'}</dd>
            </dl>
          </div>
          <div class="frame plane">
            <Picture source={grid} label="The regions’ mean colours as a grid" />
            <svg viewBox={`0 0 ${grid.width} ${grid.height}`} aria-hidden="true">
              {['halo', 'outline'].map((stroke) => (
                <rect
                  key={stroke}
                  class={stroke}
                  x={region % grid.width}
                  y={Math.floor(region / grid.width)}
                  width={1}
                  height={1}
                />
              ))}
            </svg>
          </div>
        </div>
        <p>
          Each region keeps its cell’s number. So any list of 1,024 values, one for each region,
          folds into a 32 × 32 picture like this one, which a convolutional network can read.
        </p>
      </div>
    </>
  );
}
