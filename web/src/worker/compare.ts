import { detect, type Detection, evaluate, type Scores } from 'rgbd-saliency';
import type { DepthUse, Recipe, Subject } from './subject.ts';

export async function scoreMethod(subject: Subject, recipe: Recipe): Promise<Scores | undefined> {
  const { mask } = subject;
  return mask && evaluate([{ saliency: (await subject.compute(recipe)).map, mask }]);
}

/** The earlier methods with every step off, which leaves their depth contrast. */
export async function depthContrasts(
  subject: Subject,
  depth: DepthUse,
  maxSize: number,
): Promise<Detection[]> {
  const noPriors = { depthPrior: false, centerPrior: false };
  const bare = [
    { method: 'acsd', steps: noPriors },
    {
      method: 'gp',
      steps: {
        color: false,
        depthPrior: false,
        orientationPrior: false,
        backgroundPrior: false,
        optimization: false,
      },
    },
    { method: 'lmh', steps: { ...noPriors, color: false, grouping: false, objectPrior: false } },
  ] as const;
  const picture = await subject.pictureFor(depth);
  return Promise.all(bare.map((options) => detect(picture, undefined, { ...options, maxSize })));
}
