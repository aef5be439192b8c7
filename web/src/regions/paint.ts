// Pictures and outlines of a scene's regions.
import type { Regions, Scene } from 'rgbd-saliency/explain';
import { colorAt, heat, toImageData } from '../color.ts';

/** Gives each pixel its region's colour. A `stride` above 1 makes a smaller picture, faster. */
function paintLabels(
  { width, height, data }: Regions['labels'],
  colors: Uint32Array,
  stride = 1,
): ImageData {
  const image = new ImageData(Math.ceil(width / stride), Math.ceil(height / stride));
  const pixels = new Uint32Array(image.data.buffer);
  for (let y = 0, index = 0; y < height; y += stride) {
    for (let x = 0; x < width; x += stride) pixels[index++] = colors[data[y * width + x] ?? 0] ?? 0;
  }
  return image;
}

export function paintRegions(
  { labels }: Regions,
  values: ArrayLike<number>,
  top = 1,
  stride = 1,
): ImageData {
  const colors = new Uint32Array(values.length).map((_, region) =>
    colorAt(heat, (values[region] ?? 0) / top),
  );
  return paintLabels(labels, colors, stride);
}

/** Each region's mean colour, as one picture of the scene's shape and one of a square grid. */
export function paintMeanColors({ color, regions }: Scene): { mosaic: ImageData; grid: ImageData } {
  const { labels, area } = regions;
  const sums = new Float32Array(4 * area.length);
  color.data.forEach((value, index) => {
    const region = labels.data[index >> 2] ?? 0;
    const slot = 4 * region + (index & 3);
    sums[slot] = (sums[slot] ?? 0) + value / (area[region] ?? 1);
  });
  const side = Math.sqrt(area.length);
  const grid = toImageData({ width: side, height: side, data: new Uint8ClampedArray(sums) });
  return { grid, mosaic: paintLabels(labels, new Uint32Array(grid.data.buffer)) };
}

/** Thin lines between the regions, on a clear ground. */
export function paintBoundaries({ labels: { width, height, data } }: Regions): ImageData {
  const zoom = 3;
  const image = new ImageData(zoom * width, zoom * height);
  const ink = (corner: number, stride: number): void => {
    for (let along = 0; along < zoom; along++) image.data[4 * (corner - along * stride) + 3] = 255;
  };
  for (let y = 0, index = 0; y < height; y++) {
    for (let x = 0; x < width; x++, index++) {
      const corner = (zoom * (y + 1) - 1) * image.width + zoom * (x + 1) - 1;
      if (x + 1 < width && data[index + 1] !== data[index]) ink(corner, image.width);
      if (y + 1 < height && data[index + width] !== data[index]) ink(corner, 1);
    }
  }
  return image;
}

/** An SVG path round one region. */
export function outlineOf({ labels: { width, height, data } }: Regions, region: number): string {
  let path = '';
  for (let index = data.indexOf(region); index >= 0; index = data.indexOf(region, index + 1)) {
    const [x, y] = [index % width, Math.floor(index / width)];
    if (x === 0 || data[index - 1] !== region) path += `M${x} ${y}v1`;
    if (x === width - 1 || data[index + 1] !== region) path += `M${x + 1} ${y}v1`;
    if (y === 0 || data[index - width] !== region) path += `M${x} ${y}h1`;
    if (y === height - 1 || data[index + width] !== region) path += `M${x} ${y + 1}h1`;
  }
  return path;
}

/** In the scene's pixels. */
export function centerOf({ x, y, labels }: Regions, region: number): { x: number; y: number } {
  return { x: (x[region] ?? 0) * labels.width, y: (y[region] ?? 0) * labels.height };
}

/** The region's own pixel that is nearest its centre. A bent region's centre lies outside it. */
export function pixelOf(regions: Regions, region: number): { x: number; y: number } {
  const { width, data } = regions.labels;
  const center = centerOf(regions, region);
  let nearest = { x: 0, y: 0, distance: Infinity };
  for (let index = data.indexOf(region); index >= 0; index = data.indexOf(region, index + 1)) {
    const [x, y] = [(index % width) + 0.5, Math.floor(index / width) + 0.5];
    const distance = Math.hypot(x - center.x, y - center.y);
    if (distance < nearest.distance) nearest = { x, y, distance };
  }
  return nearest;
}

export function greatest(values: Float32Array): number {
  return values.reduce((a, b) => Math.max(a, b), 0);
}
