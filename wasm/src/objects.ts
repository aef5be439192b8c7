import type { Depth as DepthHandle } from '../built/simd128.js';
import { checkSaliency, demand, hasNumbers, isPositiveInteger } from './arguments.ts';
import { hintsFor, prepareDepth } from './input/depth.ts';
import { borrowPicture } from './input/kept.ts';
import { isPicture } from './input/picture-table.ts';
import { readOptions } from './options.ts';
import { computeOn, type Job, withCore } from './runtime/core.ts';
import { captureMap } from './runtime/snapshot.ts';
import { type State, stateOf } from './state.ts';
import type { Box, DepthInput, Saliency } from './types.ts';

/** One thing in a saliency map, measured in the map's pixels. */
export interface SalientObject {
  /** From 1. With `previous`, the same object keeps it. */
  id: number;
  box: Box;
  /** The centroid. The first pixel's centre is at 0.5, 0.5. */
  center: { x: number; y: number };
  area: number;
  /** Its mean saliency, from 0 to 1. */
  score: number;
  /** With `depth`: its median stored value, unless it has only holes. */
  distance?: number;
  /** With `camera`: its centre at that distance, in the depth's unit. x is right, and y down. */
  position?: { x: number; y: number; z: number };
  /** With `masks`: the pixels of its box, 255 on it and 0 elsewhere. */
  mask?: Uint8Array;
}

/** A pinhole camera, in the photo's pixels. As in OpenCV, the first pixel's centre is at 0, 0. */
export interface Camera {
  fx: number;
  fy: number;
  cx: number;
  cy: number;
}

/** The options of `objects`. */
export interface ObjectOptions {
  /** Saliency above this belongs to an object. By default 0.5. */
  threshold?: number;
  /** Gives each object its `mask`. */
  masks?: boolean;
  /** Parts things that are apart in space, and leaves out what they stand on. */
  depth?: DepthInput | null;
  /** Gives each object its `position`. The depth must hold distances. */
  camera?: Camera;
  /** In a video, the last frame's objects. */
  previous?: readonly SalientObject[];
}

interface OpenDepth {
  handle: DepthHandle;
  isNearStated: boolean;
}

function checkCamera(camera: Camera, hasDepth: boolean): void {
  demand(
    hasNumbers(camera, ['fx', 'fy']) && camera.fx > 0 && camera.fy > 0,
    "The camera has no focal length. Give { fx, fy, cx, cy } in the photo's pixels, with fx and fy above 0.",
  );
  demand(
    hasNumbers(camera, ['cx', 'cy']),
    "The camera has no centre. Give cx and cy too: they are near half the photo's width and height.",
  );
  demand(hasDepth, 'A camera needs depth. Give the option depth too.');
}

function isListed(value: unknown): boolean {
  const { id, box, center, area } = Object(value) as Partial<SalientObject>;
  return (
    isPositiveInteger(id) &&
    id < 2 ** 30 &&
    hasNumbers(box, ['x', 'y', 'width', 'height']) &&
    hasNumbers(center, ['x', 'y']) &&
    isPositiveInteger(area)
  );
}

function checkPrevious(previous: readonly SalientObject[]): void {
  const list: unknown = previous;
  demand(
    Array.isArray(list) && Array.from(list).every(isListed),
    'previous must be the list that objects gave for the last frame.',
  );
  demand(
    new Set(previous.map(({ id }) => id)).size === previous.length,
    'Two objects in previous have the same id.',
  );
}

async function openDepth(job: Job, depth: DepthInput, state?: State): Promise<OpenDepth> {
  if (isPicture(depth)) {
    const { picture, depthInfo } = borrowPicture(job, depth);
    const handle = picture.depth();
    if (handle) return { handle, isNearStated: depthInfo?.nearGuessed === false };
  }
  const { decode, known } = await prepareDepth(job, depth, {});
  const hints = hintsFor({}, known);
  const handle = job.own(
    state ? job.core.openDepthFor(decode(), hints, state) : job.core.openDepth(decode(), hints),
  );
  return { handle, isNearStated: hints.near !== undefined && known?.nearGuessed !== true };
}

/** The things that stand out, best first. The list is empty when nothing does. */
export async function objects(
  saliency: Saliency,
  options?: ObjectOptions,
): Promise<SalientObject[]> {
  const names = ['threshold', 'masks', 'depth', 'camera', 'previous'] as const;
  const settings = readOptions(options, 'objects', names);
  const { threshold = 0.5, masks = false, depth = null, camera, previous = [] } = settings;
  demand(
    Number.isFinite(threshold) && threshold >= 0 && threshold < 1,
    'The threshold must be at least 0 and below 1.',
  );
  demand(typeof masks === 'boolean', 'masks must be true or false.');
  if (camera !== undefined) checkCamera(camera, depth !== null);
  checkPrevious(previous);
  const asked = { threshold, masks, previous };
  if (depth === null) {
    return computeOn(saliency, (core, map) => {
      checkSaliency(map);
      return core.objects(map, null, asked);
    });
  }

  const map = captureMap(saliency);
  const state = stateOf(map);
  return withCore(async (job) => {
    const { handle, isNearStated } = await openDepth(job, depth, state);
    // Either the map or the depth may be smaller than the photo.
    const depthSize = handle.describe();
    const larger = depthSize.width > map.width ? depthSize : map;
    const { width, height } = isPicture(depth) ? depth : (state?.photo ?? larger);
    const lens = camera && { ...camera, width, height };
    return job.core.objects(map, handle, { ...asked, camera: lens, state, isNearStated });
  });
}
