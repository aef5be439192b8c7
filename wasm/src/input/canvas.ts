// The pixels of what a canvas can draw.
import { messageOf, SaliencyError } from '../error.ts';
import type { Core } from '../runtime/core.ts';
import type { Pixels } from '../types.ts';

function sizeOfDrawable(source: object): [width: number, height: number] {
  const sides = source as Record<string, number | SVGAnimatedLength | undefined>;
  const side = (...names: string[]): number => {
    const length = names.map((name) => sides[name]).find((value) => value !== undefined) ?? 0;
    return typeof length === 'number' ? length : Math.round(length.baseVal.value);
  };
  return [
    side('naturalWidth', 'videoWidth', 'displayWidth', 'width'),
    side('naturalHeight', 'videoHeight', 'displayHeight', 'height'),
  ];
}

function failToDraw(name: string, cause: unknown): never {
  const advice = 'It must be loaded, still open, and from this origin or allowed by CORS.';
  const message = `The ${name} cannot be drawn: ${messageOf(cause)} ${advice}`;
  throw new SaliencyError('unreadable-source', message, { cause });
}

export function draw(source: CanvasImageSource, name: string): Pixels {
  try {
    const [width, height] = sizeOfDrawable(source);
    if (width === 0 || height === 0) throw new Error('It has no pixels.');
    const context = new OffscreenCanvas(width, height).getContext('2d', {
      willReadFrequently: true,
    });
    if (!context) throw new Error('There is no canvas to draw it on.');
    context.drawImage(source, 0, 0, width, height);
    return context.getImageData(0, 0, width, height);
  } catch (cause) {
    return failToDraw(name, cause);
  }
}

/** An image element may have yet to load, and its size to be checked. */
export async function drawImage(
  core: Core,
  image: CanvasImageSource,
  name: string,
): Promise<Pixels> {
  if ('complete' in image && !image.complete) {
    await image.decode().catch((cause: unknown) => failToDraw(name, cause));
  }
  const [width, height] = sizeOfDrawable(image);
  if (width > 0 && height > 0) core.checkSize(width, height, name);
  return draw(image, name);
}
