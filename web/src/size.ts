export interface Size {
  width: number;
  height: number;
}

/** The size, reduced in proportion until its longer side is at most `longerSide`. */
export function fitWithin({ width, height }: Size, longerSide: number): Size {
  const scale = Math.min(longerSide / Math.max(width, height), 1);
  const fit = (side: number): number => Math.max(Math.round(side * scale), 1);
  return { width: fit(width), height: fit(height) };
}

export interface Place {
  x: number;
  y: number;
}

/** CSS that puts a box, or a place, of a picture of this size over it. */
export function placedOn(size: Size, { x, y, width, height }: Place & Partial<Size>) {
  const share = (part: number | undefined, whole: number) =>
    part === undefined ? undefined : `${(100 * part) / whole}%`;
  return {
    left: share(x, size.width),
    top: share(y, size.height),
    width: share(width, size.width),
    height: share(height, size.height),
  };
}
