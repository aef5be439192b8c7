import { detect, type Detection, evaluate, methods, type Scores } from 'rgbd-saliency';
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
  const [table, picture] = await Promise.all([methods(), subject.pictureFor(depth)]);
  return Promise.all(
    (['acsd', 'gp', 'lmh'] as const).map((method) => {
      const names = table.find(({ name }) => name === method)?.steps ?? [];
      const steps = Object.fromEntries(names.map((name) => [name, false]));
      return detect(picture, undefined, { method, steps, maxSize });
    }),
  );
}
