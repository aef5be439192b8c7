import { type DetectOptions, type DetectSettings, readDetectOptions } from './detect-options.ts';
import type { OpenPicture } from './input/kept.ts';
import { withPicture } from './input/open.ts';
import {
  choosingMethod,
  defaultMethod,
  loadModel,
  loadOwnModel,
  type Model,
  startLoadingEarly,
} from './model.ts';
import type { Core, Job } from './runtime/core.ts';
import { readSource } from './runtime/source.ts';
import { depthAsRead, type State } from './state.ts';
import type { Depth, DepthInput, ImageInput, Method, Saliency } from './types.ts';

/** A saliency map, with the method that made it and how the depth was read. */
export interface Detection extends Saliency {
  method: Method;
  /** The expected overlap with the true object, from 0 to 1. `null` if the method cannot tell. */
  confidence: number | null;
  /** `null` if there was none, and only colour was used. */
  depth: Omit<Depth, 'data'> | null;
  /** What the next frame needs from this one, as plain data of under 100 kB. */
  state: unknown;
}

function chooseMethod({ method, box, points = [], previous }: DetectSettings): Method {
  const isChoosing = box !== undefined || points.length > 0;
  return method ?? (isChoosing ? choosingMethod : (previous?.method ?? defaultMethod));
}

/** Starts what need not wait for the wasm, and returns the rest of the loading. */
function prepareModel(settings: DetectSettings): (job: Job) => Promise<Model> {
  const { weights, signal } = settings;
  if (weights !== undefined) {
    return async ({ core }) =>
      loadOwnModel(core, await readSource(weights, 'weights file', { signal }), settings.method);
  }
  const method = chooseMethod(settings);
  startLoadingEarly(method);
  return ({ core }) => loadModel(core, method);
}

function runModel(
  core: Core,
  { method, network, backbone }: Model,
  { picture, depthInfo }: OpenPicture,
  { propagate, steps = {}, maxSize, box, points = [], previous }: DetectSettings,
): Detection {
  const found = core.detect(picture, network(), backbone, {
    method,
    propagate,
    steps,
    maxSize,
    box,
    points,
    previous: previous?.method === method ? previous : undefined,
    isNearStated: depthInfo?.nearGuessed === false,
  });
  const state = { ...found.state, method } as State;
  return { ...found, method, depth: depthInfo && depthAsRead(depthInfo, state), state };
}

/**
 * Finds what stands out in a photo. With `depth` left out, depth inside the photo's file is used
 * if there is any; `null` means colour only. The map has the upright photo's size.
 */
export async function detect(
  image: ImageInput,
  depth?: DepthInput | null,
  options?: DetectOptions,
): Promise<Detection> {
  const settings = readDetectOptions(options);
  const inputs = { image, depth, options: settings, alongside: prepareModel(settings) };
  return withPicture(inputs, ({ core }, open, model) => runModel(core, model, open, settings));
}
