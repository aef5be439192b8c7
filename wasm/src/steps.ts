// The types of what `methods()` gives. A test holds them to the core's table.

/** Every method, with the steps that can be switched off. docs/methods.md says what each does. */
export interface MethodSteps {
  'pixel-fusion': never;
  'semantic-fusion': never;
  'deep-fusion': never;
  lbe: 'fill' | 'gap' | 'depthPrior' | 'centerPrior' | 'backgroundPrior' | 'grabCut';
  acsd: 'depthPrior' | 'centerPrior';
  gp: 'color' | 'depthPrior' | 'orientationPrior' | 'backgroundPrior' | 'optimization';
  lmh: 'color' | 'depthPrior' | 'centerPrior' | 'grouping' | 'objectPrior';
  'mb+': 'backgroundness' | 'centerPrior' | 'smoothing' | 'contrast';
  bsca: 'automaton';
  's-cnn': 'multiscale';
  legs: 'refinement' | 'globalSearch';
}

/** `false` switches a step off. A step that the chosen method does not have is refused. */
export type Steps = Partial<Record<MethodSteps[keyof MethodSteps], boolean>>;
