// What a tap, a box and Undo do to the marks.
import { batch, computed, signal } from '@preact/signals';
import { settings, type ViewName } from '../address.ts';
import { loadBest } from '../best.ts';
import { engine } from '../engine.ts';
import { subject } from '../inputs/slots.ts';
import { choiceOf, isBox, type Mark, writeMarks } from '../marks.ts';
import { best } from '../methods.ts';
import { chosenMethod, marks, recipe } from '../recipe.ts';
import type { Place } from '../size.ts';

const viewsWithoutStage: ViewName[] = ['thumbnails', 'implant', 'depth'];

const wantsToChoose = signal(false);

export const isChoosing = computed(
  () =>
    wantsToChoose.value &&
    chosenMethod.value === best &&
    !viewsWithoutStage.includes(settings.view.value),
);

export function startChoosing(): void {
  batch(() => {
    wantsToChoose.value = true;
    settings.method.value = best;
    settings.object.read(null);
    if (!isChoosing.value) settings.view.read(null);
  });
  loadBest();
  requestAnimationFrame(() => document.getElementById('chooser')?.focus());
}

export function stopChoosing(): void {
  wantsToChoose.value = false;
}

let edits = Promise.resolve();

/** In the order they were made, since what a tap means depends on the result before it. */
export function editMarks(edit: (before: Mark[]) => Mark[] | Promise<Mark[]>): void {
  const picture = subject.value;
  edits = edits.then(async () => {
    const after = await edit(marks.value);
    if (subject.value === picture) settings.marks.value = writeMarks(after);
  });
}

/** The first tap chooses. A later one removes what is lit, and adds what is not. */
export function tap(place: Place): void {
  editMarks(async (before) => {
    const asked = { ...recipe.value, method: best, ...choiceOf(before) } as const;
    // A failure shows in the result itself.
    const isLit = before.length > 0 && (await engine.isSalientAt(asked, place).catch(() => false));
    return [...before, { ...place, keep: !isLit }];
  });
}

export function undo(): void {
  editMarks((before) => before.slice(0, -1));
}

/** Those that count: the points, and the last box. */
export const shownMarks = computed(() => {
  const { box } = choiceOf(marks.value);
  return marks.value.filter((mark) => !isBox(mark) || mark === box);
});
