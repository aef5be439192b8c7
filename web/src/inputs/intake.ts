// How samples, the visitor's files, Back and Forward change what is open.
import { effect } from '@preact/signals';
import type { Role } from 'rgbd-saliency';
import { inNewEntry, settings } from '../address.ts';
import { engine } from '../engine.ts';
import { messageOf } from '../message.ts';
import { methodTable } from '../methods.ts';
import { sampleFiles, type SampleName } from '../samples.ts';
import type { Outcome } from '../worker/files.ts';
import type { Files } from '../worker/subject.ts';
import { addressedKey, isAsAddressed, isCameraOn, problem, slots, unfinished } from './slots.ts';

/** Every set of files that was open, the latest last. They are stored nowhere else. */
const filesByKey = new Map<string, Files>();

const settingsOfPhoto = [
  'marks',
  'region',
  'patch',
  'depthCue',
  'borderCue',
  'compactnessCue',
] as const;
const settingsOfPair = ['depth', 'object', 'iteration'] as const;

let queue = Promise.resolve();
/** How often the address has led to another picture. */
let moves = 0;
let justTaken: string | undefined;

/** One request at a time, since what a file means depends on the one before it. */
function enqueue(task: () => Promise<void>, retry: () => void): void {
  unfinished.value = unfinished.peek() + 1;
  queue = queue.then(async () => {
    await task().catch((error: unknown) => (problem.value = { message: messageOf(error) }));
    if (problem.value) problem.value = { retry, ...problem.value };
    unfinished.value--;
  });
}

async function askWorker(request: Promise<Outcome>): Promise<Outcome> {
  const [outcome, table] = await Promise.all([request, engine.methods()]);
  methodTable.value = table;
  problem.value = outcome.problem;
  return outcome;
}

/** Files are copied on their way to the worker and back, so they are known by their looks. */
function areSame(a?: File | null, b?: File | null): boolean {
  return a?.name === b?.name && a?.size === b?.size && a?.lastModified === b?.lastModified;
}

function forget(names: readonly (keyof typeof settings)[]): void {
  for (const name of names) settings[name].read(null);
}

function show(key: string, { files = {}, opened }: Outcome, sample?: SampleName): void {
  filesByKey.delete(key);
  filesByKey.set(key, files);
  slots.value = { key, files, opened, sample };
}

/** Gives the outcome an entry of its own in the history, so that Back undoes it. */
function change(request: () => Promise<Outcome>): void {
  const movesBefore = moves;
  const task = async (): Promise<void> => {
    const outcome = await askWorker(request());
    if (!outcome.files) return;
    const [before, after] = [slots.value?.files, outcome.files];
    const id = Math.random().toString(36).slice(2, 10);
    const key = `own ${id}`;
    // A picture that was chosen meanwhile is the newer request, and is next in the queue.
    if (moves !== movesBefore) {
      show(key, outcome);
      return;
    }
    justTaken = key;
    inNewEntry(() => {
      const isNewPhoto = !areSame(before?.photo, after.photo);
      if (isNewPhoto) forget(settingsOfPhoto);
      if (isNewPhoto || !areSame(before?.depth, after.depth)) forget(settingsOfPair);
      settings.sample.value = 'own';
      settings.files.value = id;
      isCameraOn.value = false;
      show(key, outcome);
    });
  };
  enqueue(task, () => change(request));
}

/** Takes files whose roles are not known. */
export function takeFiles(files: File[]): void {
  if (files.length === 0) return;
  change(async () => {
    if (files.length <= 3) return engine.take(files, settings.page.value === 'compare');
    const message = `That is ${files.length} files. Give one photo, with its depth map and mask.`;
    return { problem: { message } };
  });
}

function rearrange(arrange: (files: Files) => Files): void {
  change(() => engine.open(arrange(slots.value?.files ?? {})));
}

export function fillSlot(role: Role, file: File): void {
  change(() => {
    const others = slots.value?.files;
    const depth = role === 'photo' ? (others?.depth ?? undefined) : others?.depth;
    return engine.open({ [role]: file }, { ...others, depth });
  });
}

export function clearSlot(role: Role): void {
  rearrange((files) => ({ ...files, [role]: role === 'depth' && !files.depth ? null : undefined }));
}

export function swapSlots(from: Role, to: Role): void {
  rearrange((files) => ({ ...files, [from]: files[to] ?? undefined, [to]: files[from] }));
}

/** The last photo that was open, with its other files, unless it is in a slot now. */
export function earlierFiles({ depth, mask }: Files): Files | undefined {
  return [...filesByKey.values()].findLast(
    ({ photo }) => photo && !areSame(photo, depth) && !areSame(photo, mask),
  );
}

export function joinEarlier(earlier: Files): void {
  rearrange(({ depth, mask }) => ({ ...earlier, ...(depth && { depth }), ...(mask && { mask }) }));
}

function addressSample(name: SampleName): void {
  forget([...settingsOfPhoto, ...settingsOfPair, 'files']);
  settings.sample.value = name;
  isCameraOn.value = false;
}

/** After a failure, the last picture must not stay under another's address. */
async function empty(): Promise<void> {
  slots.value = undefined;
  await engine.open({});
}

async function openAddressed(): Promise<void> {
  if (isAsAddressed.value) return;
  const key = addressedKey.value;
  const sample = settings.sample.value === 'own' ? undefined : settings.sample.value;
  try {
    const files = filesByKey.get(key) ?? (sample && (await sampleFiles(sample)));
    if (key !== addressedKey.value) return;
    if (files) {
      const outcome = await askWorker(engine.open(files));
      if (outcome.files) show(key, outcome, sample);
      else await empty();
      return;
    }
  } catch (error) {
    await empty();
    throw error;
  }
  addressSample(settings.sample.initial as SampleName);
  await openAddressed();
  problem.value ??= {
    message:
      'Your own picture is never stored, so a reload or a link does not bring it along. Open it again.',
  };
}

function move(): void {
  moves++;
  enqueue(openAddressed, move);
}

export function chooseSample(name: SampleName): void {
  // The address does not change, but the last attempt may have failed.
  if (addressedKey.value === name) move();
  inNewEntry(() => addressSample(name));
}

export function followPicture(): void {
  effect(() => {
    // The key of files that have just been taken is no move.
    const isTaken = addressedKey.value === justTaken;
    justTaken = undefined;
    if (!isTaken) move();
  });
}
