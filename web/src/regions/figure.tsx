import type { ComponentChildren, TargetedMouseEvent } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Regions } from 'rgbd-saliency/explain';
import { takeArrow } from '../ui/arrows.ts';
import { Picture } from '../ui/picture.tsx';
import { centerOf, outlineOf } from './paint.ts';
import type { Selection } from './selection.ts';

function regionAt({ labels: { width, height, data } }: Regions, x: number, y: number) {
  const isInside = x >= 0 && x < width && y >= 0 && y < height;
  return isInside ? data[Math.floor(y) * width + Math.floor(x)] : undefined;
}

/** The first region along a line from this one's centre whose own centre lies well that way. */
function nextRegion(regions: Regions, from: number, [dx, dy]: [number, number]): number {
  const { x, y } = centerOf(regions, from);
  for (let step = 1; ; step++) {
    const region = regionAt(regions, x + step * dx, y + step * dy);
    if (region === undefined) return from;
    const center = centerOf(regions, region);
    if ((center.x - x) * dx + (center.y - y) * dy > 3) return region;
  }
}

interface FigureProps {
  selection: Selection;
  picture: ImageData | ImageBitmap;
  boundaries?: ImageData;
  label: string;
  caption?: ComponentChildren;
  /** SVG, in the scene's pixels. */
  children?: ComponentChildren;
}

/** A picture of the scene on which a region is chosen, by pointer or by arrow keys. */
export function RegionFigure({
  selection,
  picture,
  boundaries,
  label,
  caption,
  children,
}: FigureProps) {
  const { regions, region, point, keep } = selection;
  const { width, height } = regions.labels;
  const outline = useMemo(() => outlineOf(regions, region), [regions, region]);
  const regionUnder = ({ currentTarget, clientX, clientY }: TargetedMouseEvent<HTMLElement>) => {
    const box = currentTarget.getBoundingClientRect();
    const zoom = width / box.width;
    return regionAt(regions, (clientX - box.left) * zoom, (clientY - box.top) * zoom);
  };
  return (
    <figure class="regions">
      <div
        class="frame"
        style={{ '--ratio': width / height }}
        role="slider"
        tabIndex={0}
        aria-label={`${label}. The arrow keys choose a region.`}
        aria-valuemin={0}
        aria-valuemax={regions.area.length - 1}
        aria-valuenow={region}
        onPointerMove={(event) => point(regionUnder(event))}
        onPointerLeave={() => point(undefined)}
        onClick={(event) => keep(regionUnder(event) ?? region)}
        onKeyDown={(event) => {
          const direction = takeArrow(event);
          if (direction) keep(nextRegion(regions, region, direction));
        }}
      >
        <Picture source={picture} />
        {boundaries && <Picture source={boundaries} class="boundaries" />}
        <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
          {children}
          <path class="halo" d={outline} />
          <path class="outline" d={outline} />
        </svg>
      </div>
      <figcaption>{caption ?? label}</figcaption>
    </figure>
  );
}
