/// <reference lib="esnext.disposable" preserve="true" />
import type { MethodSteps } from './steps.ts';

/** A file. A string is a URL in a browser, and only ever a path in Node. */
export type Source = Blob | ArrayBuffer | Uint8Array | URL | string;

/** RGBA bytes, row by row, like `ImageData`. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray | Uint8Array;
}

/** What a canvas can draw. Named this way, it needs no DOM types in a Node project. */
type Drawable = typeof globalThis extends {
  OffscreenCanvasRenderingContext2D: {
    prototype: { createPattern(image: infer Image, repetition: null): unknown };
  };
}
  ? Image
  : never;

/** A photo and its depth, decoded once by `open`. It is freed when closed, or if it is dropped. */
export interface Picture extends Disposable {
  readonly width: number;
  readonly height: number;
  /** How the depth was read, or `null` if there is none. */
  readonly depth: Omit<Depth, 'data'> | null;
  /** Calls that were made before this still finish. */
  close(): void;
}

/** What sharp's `raw().toBuffer({ resolveWithObject: true })` gives. */
interface RawPixels {
  data: Uint8Array;
  info: { width: number; height: number; channels: number };
}

/**
 * A photo: a file, its RGBA or RGB pixels, an open Picture, or in a browser anything that a canvas
 * can draw.
 */
export type ImageInput = Source | Pixels | RawPixels | Picture | Drawable;

/** Which values of a depth map are nearer the camera. */
export type Near = 'low' | 'high';

/** Depth values that are already in memory, row by row. */
export interface RawDepth {
  width: number;
  height: number;
  data: Float32Array | Uint16Array | Uint8Array;
}

/** A depth map as it was read. */
export interface Depth {
  width: number;
  height: number;
  /** The stored values, unscaled, with NaN for holes. For a colour map, the position on it. */
  data: Float32Array;
  near: Near;
  /** Whether `near` was inferred, and not stated by the file or the caller. */
  nearGuessed: boolean;
  format: string;
  bitDepth: number;
  /** The fixed scale, if the option of this name was given. */
  range?: [number, number];
}

/** A depth map: a file, the result of `readDepth`, raw values, or a Picture that has one. */
export type DepthInput = Source | Depth | RawDepth | Picture;

/** Each overrides what the file or the scene suggests. */
export interface DepthOptions {
  near?: Near;
  /** The stored values that mean "no measurement". */
  holes?: number[];
  /** The lowest and highest value of a fixed scale, which keeps a video's frames on one scale. */
  range?: [number, number];
}

/** How much each pixel stands out, from 0 to 1, row by row. */
export interface Saliency {
  width: number;
  height: number;
  data: Float32Array;
}

/** A rectangle, in the map's pixels. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The ways of finding saliency. */
export type Method = keyof MethodSteps;
