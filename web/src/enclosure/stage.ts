import type { EnclosureScene } from 'rgbd-saliency/explain';
import type { Selection } from '../regions/selection.ts';

export interface StageProps {
  scene: EnclosureScene;
  selection: Selection;
  /** The greatest S, which the scene's map of it is divided by. */
  peak: number;
}
