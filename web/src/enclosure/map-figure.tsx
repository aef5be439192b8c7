import { useMemo } from 'preact/hooks';
import type { Saliency } from 'rgbd-saliency';
import { paintMap, type Scale } from '../color.ts';
import { RegionFigure } from '../regions/figure.tsx';
import { pixelOf } from '../regions/paint.ts';
import type { Selection } from '../regions/selection.ts';
import { figure, Formula } from '../ui/formula.tsx';

interface Props {
  selection: Selection;
  map: Saliency;
  title: string;
  symbol?: string;
  scale?: Scale;
  /** What 1 in the map stands for. */
  unit?: number;
}

/** The value at one pixel of the selected patch: the same pixel in every map. */
export function valueIn(map: Saliency, { regions, region }: Selection): number {
  const { x, y } = pixelOf(regions, region);
  const column = Math.floor((x * map.width) / regions.labels.width);
  const row = Math.floor((y * map.height) / regions.labels.height);
  return map.data[row * map.width + column] ?? 0;
}

/** A map, with its value in the selected patch. */
export function MapFigure({ selection, map, title, symbol, scale, unit = 1 }: Props) {
  const picture = useMemo(() => paintMap(map, scale), [map]);
  const caption = (
    <>
      <span>
        {title} {symbol && <Formula of={symbol} />}
      </span>
      <b>{figure(unit * valueIn(map, selection))}</b>
    </>
  );
  return <RegionFigure selection={selection} picture={picture} label={title} caption={caption} />;
}
