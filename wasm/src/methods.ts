import { withCore } from './runtime/core.ts';
import type { Method } from './types.ts';

/** What a method needs and offers. */
export interface MethodInfo {
  name: Method;
  needsDepth: boolean;
  /** Whether Laplacian propagation is on by default. */
  propagates: boolean;
  /** The steps that can be switched off. */
  steps: string[];
}

/** Every method, with the default first. It loads the wasm, but no weights. */
export function methods(): Promise<MethodInfo[]> {
  return withCore(({ core }) => core.methods() as MethodInfo[]);
}
