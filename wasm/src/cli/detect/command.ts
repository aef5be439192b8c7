import { existsSync } from 'node:fs';
import path from 'node:path';
import { demand } from '../../arguments.ts';
import { messageOf } from '../../error.ts';
import { protectOthersFiles, writeWhole } from '../files/write.ts';
import { Pool, type Tasks } from '../pool.ts';
import { fail, warn } from '../terminal.ts';
import { standardOutput } from './batch.ts';
import { Confidences } from './confidences.ts';
import type { Outcome, Trail } from './make.ts';
import type { Content } from './products.ts';
import { help, readRun, type Run } from './run.ts';
import { type Reason, reasons } from './sorting.ts';

/** A sequence runs on one thread, so each frame starts when the one before it has ended. */
function makeAll(photos: string[], run: Run): AsyncIterable<[photo: string, outcome: Outcome]> {
  const { batch, order, settings, colorOnly, isSequence } = run;
  const trails = new Map<string, Trail>();
  async function make(photo: string, thread: Tasks): Promise<Outcome> {
    const shot = batch.shots.get(photo);
    const depth = colorOnly ? null : shot?.depth();
    const isDoubted = shot?.isMixed === true && typeof depth !== 'string';
    const previous = trails.get(path.dirname(photo));
    const outcome = await thread.makeProduct(
      { photo, depth, isDoubted, previous },
      settings,
      order,
    );
    if (isSequence && 'trail' in outcome) trails.set(path.dirname(photo), outcome.trail);
    return outcome;
  }
  const pool = new Pool(photos.length, isSequence ? 1 : run.threadCount);
  // The check costs as much as a photo, so only a failure pays for it.
  const blameOptions = () => pool.run((thread) => thread.checkOptions(settings, !colorOnly, order));
  return pool.map('detect', photos, make, blameOptions);
}

/** Returns whether it could. */
function write(file: string, content: Content, force: boolean): boolean {
  try {
    if (file === standardOutput) process.stdout.write(content);
    else writeWhole(file, content, force);
    return true;
  } catch (error) {
    fail(`${file}: It cannot be written: ${messageOf(error)}`);
    return false;
  }
}

function passOver(file: string, reason: Reason): void {
  warn(`${file}: Passed over: ${reasons[reason]}.`);
}

export async function detectCommand(args: string[]): Promise<void> {
  const run = await readRun(args);
  if (!run) return void process.stdout.write(help);
  const { batch, isPrinted, force } = run;
  const outputs = new Map([...batch.shots].map(([photo, { output }]) => [photo, output]));
  if (run.skipsExisting) {
    for (const [photo, file] of outputs) if (existsSync(file)) outputs.delete(photo);
  }
  if (!isPrinted && !force) protectOthersFiles([...outputs.values()]);

  // A frame that is not written is still needed by those after it.
  const unfinished = new Set([...outputs.keys()].map((photo) => path.dirname(photo)));
  const photos = [...batch.shots.keys()].filter((photo) =>
    run.isSequence ? unfinished.has(path.dirname(photo)) : outputs.has(photo),
  );
  const counts = { done: 0, withDepth: 0, notPhotos: 0 };
  const confidences = new Confidences();
  for await (const [photo, outcome] of makeAll(photos, run)) {
    const file = outputs.get(photo);
    if ('passedOver' in outcome) {
      passOver(photo, outcome.passedOver);
      counts.notPhotos++;
    } else if (file !== undefined && write(file, outcome.content, force)) {
      counts.done++;
      counts.withDepth += Number(outcome.hadDepth);
      confidences.add(photo, outcome);
    }
  }

  for (const [file, reason] of batch.passedOver) {
    if (reason !== 'depth' || !run.colorOnly) passOver(file, reason);
  }
  demand(counts.notPhotos < batch.shots.size, batch.whyEmpty);
  const skipped = batch.shots.size - outputs.size;
  const summary =
    `${counts.done} ${counts.done === 1 ? 'photo' : 'photos'} done, ${counts.withDepth} with depth` +
    `${skipped > 0 ? `; ${skipped} skipped` : ''}.\n${confidences.line('Mean confidence')}`;
  if (!isPrinted)
    process.stdout.write(batch.isOnePicture ? confidences.line('Confidence') : summary);
  confidences.nameDoubtful();
}
