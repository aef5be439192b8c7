export * from './deep-fusion.ts';
export * from './enclosure.ts';
export * from './pair.ts';
export * from './preview.ts';
export type { Regions, Scene } from './scene.ts';
