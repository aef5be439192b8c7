// The page's worker. Full-size pictures stay here; the page gets them at the size of a screen.
import { expose } from 'comlink';
import { init, type LoadProgress, type Method, methods } from 'rgbd-saliency';
import * as explain from 'rgbd-saliency/explain';
import { messageOf } from '../message.ts';
import { drawFrame } from './camera.ts';
import { depthContrasts, scoreMethod } from './compare.ts';
import { draw, save } from './drawings.ts';
import { open, take } from './files.ts';
import { magnify } from './magnifier.ts';
import { isSalientAt, listObjects, summarize } from './readings.ts';
import { type DepthUse, onSubject } from './subject.ts';

const engine = {
  /** A failure to load is reported by the first call that needs the file. */
  start: (onProgress: (progress: LoadProgress) => void) => init({ onProgress }).catch(() => null),
  load: (method: Method) => init({ methods: [method] }),
  methods,
  open,
  take,
  drawFrame,
  summarize: onSubject(summarize),
  isSalientAt: onSubject(isSalientAt),
  listObjects: onSubject(listObjects),
  draw: onSubject(draw),
  magnify: onSubject(magnify),
  save: onSubject(save),
  scoreMethod: onSubject(scoreMethod),
  depthContrasts: onSubject(depthContrasts),
  explain: onSubject(async (subject, depth: DepthUse) =>
    explain.explain(await subject.pictureFor(depth)),
  ),
  explainEnclosure: onSubject(async (subject, depth: DepthUse) =>
    explain.explainEnclosure(await subject.pictureFor(depth)),
  ),
  activations: explain.activations,
  classify: explain.classify,
  propagate: explain.propagate,
  edges: explain.edges,
  enclose: explain.enclose,
};

export type Engine = typeof engine;

/** An error's code does not reach the page, so its wording is chosen here. */
function withPlainErrors(call: (...given: never[]) => unknown) {
  return async (...given: never[]): Promise<unknown> => {
    try {
      return await call(...given);
    } catch (cause) {
      throw new Error(messageOf(cause), { cause });
    }
  };
}

expose(
  Object.fromEntries(Object.entries(engine).map(([name, call]) => [name, withPlainErrors(call)])),
);
