// What is open, and how samples and the visitor's files replace it.
import { batch, computed, effect, signal } from '@preact/signals';
import { settings } from '../address.ts';
import { engine } from '../engine.ts';
import { messageOf } from '../message.ts';
import { methods } from '../methods.ts';
import { sampleFile, type SampleName } from '../samples.ts';
import type { Opened, Problem } from '../worker/files.ts';
import type { Recipe } from '../worker/subject.ts';

export interface Subject extends Opened {
  id: number;
  sample?: SampleName;
}

export const subject = signal<Subject>();
export const problem = signal<Problem>();
/** A depth map that came before its photo. */
export const waitingDepth = signal<File>();
export const isCameraOn = signal(false);
const unfinished = signal(0);
export const isOpening = computed(() => unfinished.value > 0);

export const hasDepth = computed(
  () => Boolean(subject.value?.depth) && settings.depth.value !== 'off' && !isCameraOn.value,
);

/** The chosen method gives way to the default while it lacks the depth that it needs. */
export const recipe = computed((): Recipe => {
  const { method, propagate, depth } = settings;
  const canRun = hasDepth.value || !methods[method.value].needsDepth;
  return {
    method: canRun ? method.value : method.initial,
    propagate: propagate.value,
    depth: depth.value,
  };
});

let queue = Promise.resolve();
let samplesOnTheWay = 0;

/** One request at a time, since what a file means depends on the one before it. */
function enqueue(fileName: string, task: () => Promise<unknown>): void {
  unfinished.value = unfinished.peek() + 1;
  queue = queue.then(async () => {
    problem.value = undefined;
    await task().catch((error: unknown) => {
      problem.value = { fileName, message: messageOf(error) };
    });
    unfinished.value--;
  });
}

function forgetPictureSettings(): void {
  for (const name of ['depth', 'region', 'patch', 'iteration'] as const) settings[name].read(null);
}

async function open(first: File, second?: File | 'inside', sample?: SampleName): Promise<boolean> {
  const opened = await engine.open(first, second);
  if ('message' in opened) {
    problem.value = opened;
    return false;
  }
  batch(() => {
    subject.value = { ...opened, sample, id: (subject.value?.id ?? 0) + 1 };
    isCameraOn.value = false;
    waitingDepth.value = undefined;
    // A sample chosen meanwhile is the newer request.
    if (sample || samplesOnTheWay > 0) return;
    settings.sample.value = 'own';
    forgetPictureSettings();
  });
  return true;
}

async function takeAlone(file: File): Promise<void> {
  const current = subject.value;
  const lonePhoto = current && !current.sample && !current.depth ? current.photoFile : undefined;
  const kind = await engine.kindOf(file, lonePhoto);
  if (kind === 'depth') {
    if (!lonePhoto || !(await open(lonePhoto, file))) waitingDepth.value = file;
    return;
  }
  const depth = kind === 'both' ? 'inside' : waitingDepth.value;
  // Depth that turns out not to fit must not keep the photo out.
  if (!(await open(file, depth)) && depth) await open(file);
}

export function takeFiles(files: File[]): void {
  const [first, second, third] = files;
  if (!first) return;
  enqueue((third ?? first).name, async () => {
    if (third) throw new Error('That is more than two files. Give one photo and its depth map.');
    await (second ? open(first, second) : takeAlone(first));
  });
}

/** Opens the files in these roles, whatever they look like. */
export function takePhoto(photo: File, depth?: File): void {
  enqueue(photo.name, () => open(photo, depth));
}

function loadSample(name: SampleName): void {
  samplesOnTheWay++;
  enqueue(`${name}.jpg`, async () => {
    const isSuperseded = --samplesOnTheWay > 0;
    if (isSuperseded) return;
    const [photo, depth] = await Promise.all([`${name}.jpg`, `${name}-depth.png`].map(sampleFile));
    if (photo) await open(photo, depth, name);
  });
}

export function chooseSample(name: SampleName): void {
  // The setting does not change, but the last attempt may have failed.
  if (settings.sample.value === name) loadSample(name);
  batch(() => {
    forgetPictureSettings();
    settings.sample.value = name;
  });
}

export function followSample(): void {
  // A link cannot carry someone's own picture.
  if (settings.sample.value === 'own') chooseSample(settings.sample.initial as SampleName);
  effect(() => {
    if (settings.sample.value !== 'own') loadSample(settings.sample.value);
  });
}
