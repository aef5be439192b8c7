// What is open. intake.ts changes it.
import { computed, signal } from '@preact/signals';
import { settings } from '../address.ts';
import type { SampleName } from '../samples.ts';
import type { Opened, Problem } from '../worker/files.ts';
import type { Files } from '../worker/subject.ts';

export interface Slots {
  /** What the address calls these files. */
  key: string;
  files: Files;
  sample?: SampleName;
  /** Missing while there is no photo. */
  opened?: Opened;
}

/** What the page knows of the picture that its worker holds. */
export interface SubjectFacts extends Opened, Omit<Slots, 'opened'> {}

export const slots = signal<Slots>();
export const problem = signal<Problem & { retry?: () => void }>();
export const isCameraOn = signal(false);
export const unfinished = signal(0);
export const isOpening = computed(() => unfinished.value > 0);

export const subject = computed((): SubjectFacts | undefined => {
  const current = slots.value;
  return current?.opened && { ...current, ...current.opened };
});

export const addressedKey = computed(() =>
  settings.sample.value === 'own' ? `own ${settings.files.value}` : settings.sample.value,
);

export const isAsAddressed = computed(() => slots.value?.key === addressedKey.value);
