// How each view is painted. The same code serves the screen and the full-size file.
import { crop, type Depth, phosphenes, type Pixels, type Saliency } from 'rgbd-saliency';
import { colorAt, highlight, paintPixels, sea } from '../color.ts';
import { fitWithin, type Size } from '../size.ts';
import { canvasOf, cover, pixelsOf } from './canvas.ts';
import type { ListedObject } from './readings.ts';

/** The photo, dark and grey except where it stands out. The map has its size. */
export function paintSpotlight({ width, height, data }: Pixels, map: Saliency): Pixels {
  // It runs for every tap and every frame of the camera, so it works on whole pixels, in integers.
  const lit = new Uint8ClampedArray(data);
  const pixels = new Int32Array(lit.buffer);
  const shares = map.data;
  for (let index = 0; index < pixels.length; index++) {
    const pixel = pixels[index] ?? 0;
    const share = (256 * (shares[index] ?? 0) + 0.5) | 0;
    const shade = 10 + ((pixel >> 11) & 31);
    const redAndBlue =
      Math.imul(share, pixel & 0xff00ff) + (256 - share) * (shade * 0x10001 + 0x50000);
    const green = share * (pixel & 0xff00) + (256 - share) * (shade << 8);
    pixels[index] =
      (pixel & ~0xffffff) | ((redAndBlue >>> 8) & 0xff00ff) | ((green >>> 8) & 0xff00);
  }
  return { width, height, data: lit };
}

export function paintBoxes(photo: Pixels, listed: ListedObject[]): Pixels {
  const canvas = canvasOf(photo);
  const unit = Math.max(photo.width, photo.height) / 240;
  canvas.font = `bold ${5.5 * unit}px system-ui, sans-serif`;
  canvas.textBaseline = 'middle';
  for (const { box, label } of listed.toReversed()) {
    for (const [color, width] of [
      ['#15151a', 2],
      [highlight, 1],
    ] as const) {
      canvas.strokeStyle = color;
      canvas.lineWidth = width * unit;
      canvas.strokeRect(box.x, box.y, box.width, box.height);
    }
    canvas.fillStyle = highlight;
    canvas.fillRect(box.x, box.y, canvas.measureText(label).width + 4 * unit, 8 * unit);
    canvas.fillStyle = '#15151a';
    canvas.fillText(label, box.x + 2 * unit, box.y + 4.2 * unit);
  }
  return pixelsOf(canvas);
}

export async function paintThumbnail(
  photo: Pixels,
  map: Saliency,
  shape: Size,
  centered: boolean,
): Promise<Pixels> {
  const { x, y, width, height } = await crop(map, shape);
  const [left, top] = centered
    ? [(photo.width - width) >> 1, (photo.height - height) >> 1]
    : [x, y];
  return canvasOf(photo).getImageData(left, top, width, height);
}

export function paintImplant(
  photo: Pixels,
  map: Saliency,
  across: number,
  plain: boolean,
): Promise<Pixels> {
  const { width: columns, height: rows } = fitWithin(photo, across);
  if (!plain) return phosphenes(photo, map, { columns, rows });
  // With a white photo, the map alone sets the light. Brightness takes its place.
  const { width, height, data } = photo;
  const brightness = map.data.map(
    (_, i) =>
      (0.3 * (data[4 * i] ?? 0) + 0.59 * (data[4 * i + 1] ?? 0) + 0.11 * (data[4 * i + 2] ?? 0)) /
      255,
  );
  const white = { width, height, data: new Uint8Array(data.length).fill(255) };
  return phosphenes(white, { width, height, data: brightness }, { columns, rows });
}

const holePixel = new Uint32Array(Uint8Array.of(255, 92, 60, 255).buffer)[0] ?? 0;

/** Near is light. A few stray values do not set the scale. */
export function paintDepth(depth: Depth): Pixels {
  const { data } = depth;
  const stride = Math.ceil(data.length / 20_000) | 1;
  const sorted = Float32Array.from(
    { length: data.length / stride },
    (_, i) => data[i * stride] ?? 0,
  )
    .filter(Number.isFinite)
    .sort();
  const [low = 0, high = 0] = [0.01, 0.99].map(
    (share) => sorted[Math.floor(share * sorted.length)],
  );
  const [far, near] = depth.near === 'low' ? [high, low] : [low, high];
  return paintPixels(depth, (index) => {
    const value = data[index] ?? NaN;
    return Number.isNaN(value) ? holePixel : colorAt(sea, (value - far) / (near - far || 1));
  });
}

export function paintOver(photo: Pixels, layer: Pixels, opacity: number): Pixels {
  const canvas = canvasOf(photo);
  canvas.globalAlpha = opacity;
  return pixelsOf(cover(canvas, layer));
}
