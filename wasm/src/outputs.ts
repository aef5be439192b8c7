// What users take away from a saliency map. Each function works on the map of any method.
import {
  areCounts,
  checkSaliency,
  classOf,
  demand,
  hasNumbers,
  largestCount,
} from './arguments.ts';
import { depthOptionNames } from './input/depth.ts';
import { withPicture } from './input/open.ts';
import { readOptions } from './options.ts';
import { computeOn } from './runtime/core.ts';
import { captureMap } from './runtime/snapshot.ts';
import type { Box, DepthInput, DepthOptions, ImageInput, Pixels, Saliency } from './types.ts';

/** The sides of a thumbnail. To `crop`, only their ratio matters. */
export interface CropShape {
  width: number;
  height: number;
  /** A place in the map's pixels to centre on, whatever stands out. */
  focus?: { x: number; y: number };
}

/** The electrodes of an implant. By default 32 by 24. */
export interface PhosphenesGrid {
  columns?: number;
  rows?: number;
}

/** The options of `refine`. */
export interface RefineOptions extends DepthOptions {
  signal?: AbortSignal;
}

/** A canvas has a method of that name. */
function focusOf({ focus }: CropShape): CropShape['focus'] {
  return typeof focus === 'function' ? undefined : focus;
}

/** A picture, a box or a canvas may be given for its shape. Their other members are no options. */
function readShape(shape: CropShape, functionName: string): Partial<CropShape> {
  const hasSides = typeof shape === 'object' && 'width' in Object(shape);
  const isThing = hasSides && (classOf(shape) !== 'Object' || 'data' in shape || 'x' in shape);
  const sides = isThing
    ? { width: shape.width, height: shape.height, focus: focusOf(shape) }
    : shape;
  const options = readOptions(sides, functionName, ['width', 'height', 'focus']);
  const { focus } = options;
  demand(
    focus === undefined || hasNumbers(focus, ['x', 'y']),
    "focus must be { x, y }, in the map's pixels.",
  );
  return options;
}

/** The largest box of this shape, placed to keep the salient objects whole, or else their heads. */
export async function crop(saliency: Saliency, shape: CropShape): Promise<Box> {
  const { width = 0, height = 0, focus } = readShape(shape, 'crop');
  demand(
    [width, height].every((side) => Number.isFinite(side) && side > 0),
    'A crop needs an area: give { width, height }, both numbers above 0.',
  );
  return computeOn(saliency, (core, map) => {
    checkSaliency(map);
    return core.crop(map, width / height, focus);
  });
}

/** The photo's `crop`, resampled to exactly this size. What is transparent becomes white. */
export async function thumbnail(
  image: ImageInput,
  saliency: Saliency,
  size: CropShape,
): Promise<Pixels> {
  const { width = 0, height = 0, focus } = readShape(size, 'thumbnail');
  demand(
    areCounts(width, height),
    `A thumbnail's width and height must be whole numbers from 1 to ${largestCount}.`,
  );
  const map = captureMap(saliency);
  return withPicture({ image, map, isPhotoOnly: true }, ({ core }, { picture }) =>
    core.thumbnail(picture, map, width, height, focus),
  );
}

/** The view through a retinal implant that saliency drives, simulated at the photo's size. */
export async function phosphenes(
  image: ImageInput,
  saliency: Saliency,
  grid?: PhosphenesGrid,
): Promise<Pixels> {
  const { columns = 32, rows = 24 } = readOptions(grid, 'phosphenes', ['columns', 'rows']);
  demand(
    areCounts(columns, rows),
    `columns and rows must be whole numbers from 1 to ${largestCount}.`,
  );
  const map = captureMap(saliency);
  return withPicture({ image, map, isPhotoOnly: true }, ({ core }, { picture }) =>
    core.phosphenes(picture, map, columns, rows),
  );
}

/**
 * Laplacian propagation on a map from anywhere: its sure parts spread to regions of like colour
 * and depth. The result has the map's size. `depth` means what it does for `detect`.
 */
export async function refine(
  saliency: Saliency,
  image: ImageInput,
  depth?: DepthInput | null,
  options?: RefineOptions,
): Promise<Saliency> {
  const settings = readOptions(options, 'refine', [...depthOptionNames, 'signal']);
  const map = captureMap(saliency);
  return withPicture({ image, depth, map, options: settings }, ({ core }, { picture }) =>
    core.refine(map, picture),
  );
}
