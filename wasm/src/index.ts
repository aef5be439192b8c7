export type { Choice, Point } from './choice.ts';
export { blur, cutout } from './cutout.ts';
export type { BlurOptions, CutoutOptions } from './cutout-options.ts';
export { detect, type Detection } from './detect.ts';
export type { DetectOptions } from './detect-options.ts';
export { type EncodeOptions, toJpeg, toWebp } from './encode.ts';
export { type ErrorCode, SaliencyError } from './error.ts';
export * from './fusion.ts';
export { init } from './init.ts';
export type { InitOptions } from './init-options.ts';
export {
  open,
  type OpenOptions,
  readDepth,
  type ReadDepthOptions,
  readImage,
} from './input/read.ts';
export { guessRoles, type Role } from './input/roles.ts';
export * from './objects.ts';
export { type MethodInfo, methods } from './methods.ts';
export * from './outputs.ts';
export { toPng } from './png.ts';
export type { AssetName, AssetOptions, LoadProgress } from './runtime/assets.ts';
export type { MethodSteps, Steps } from './steps.ts';
export type * from './types.ts';
export { evaluate } from './scoring/evaluate.ts';
export type { EvaluateOptions, MapInput, ScoredPair, ScoredPairs } from './scoring/pairs.ts';
export { readMask } from './scoring/read.ts';
export type { Curves, Scores } from './scoring/scores.ts';
