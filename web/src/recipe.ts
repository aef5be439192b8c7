// From the settings to what the worker is asked for.
import { batch, computed, effect, signal } from '@preact/signals';
import type { Method } from 'rgbd-saliency';
import { settings } from './address.ts';
import { bestState, loadBest, preferBest, prefersBest } from './best.ts';
import { hasShownResult } from './engine.ts';
import { isAsAddressed, subject } from './inputs/slots.ts';
import { choiceOf, readMarks } from './marks.ts';
import { best, infoOf, quick } from './methods.ts';
import type { Recipe } from './worker/subject.ts';

export const isFlipped = computed(() => settings.depth.value.startsWith('flipped'));
export const isDepthOn = computed(() => !settings.depth.value.endsWith('off'));

export const depthAsRead = computed(() => (isFlipped.value ? 'flipped' : 'read'));

export function setDepth({ flipped = isFlipped.value, on = isDepthOn.value }): void {
  batch(() => {
    if (flipped) settings.depth.value = on ? 'flipped' : 'flipped-off';
    else settings.depth.value = on ? 'read' : 'off';
    // The objects are counted anew.
    settings.object.read(null);
  });
}

export const marks = computed(() =>
  subject.value ? readMarks(settings.marks.value, subject.value) : [],
);

export const chosenMethod = computed(
  () => settings.method.value ?? (prefersBest.value ? best : quick),
);

export function chooseMethod(method: Method): void {
  batch(() => {
    if (method === quick || method === best) preferBest(method === best);
    settings.method.value = method === quick ? undefined : method;
    setPropagation(undefined);
  });
  if (method === best) loadBest();
}

/** `undefined` leaves it to the method. */
export function setPropagation(on: boolean | undefined): void {
  batch(() => {
    settings.propagate.value = on;
    // The objects are counted anew.
    settings.object.read(null);
  });
}

/** The quick method stands in while the chosen one lacks its depth or its weights. */
function recipeOfSettings(): Recipe {
  const isUsed = subject.value?.depth && isDepthOn.value;
  const depth = isUsed ? depthAsRead.value : 'off';
  const method = chosenMethod.value;
  const canRun =
    method === best ? bestState.value === 'ready' : isUsed || !infoOf(method)?.needsDepth;
  if (!canRun) return { method: quick, depth };
  const choice = method === best ? choiceOf(marks.value) : {};
  return { method, depth, propagate: settings.propagate.value, ...choice };
}

export const recipe = signal<Recipe>({ method: quick, depth: 'off' });
export const hasDepth = computed(() => recipe.value.depth !== 'off');

export function followSettings(): void {
  effect(() => {
    // While the address's picture is on its way, its settings are not for the one on the screen.
    if (!isAsAddressed.value) return;
    const next = recipeOfSettings();
    if (JSON.stringify(next) !== JSON.stringify(recipe.peek())) recipe.value = next;
  });
  effect(() => {
    if (hasShownResult.value && chosenMethod.value === best) loadBest();
  });
}
