import './compare.css';
import { signal } from '@preact/signals';
import { useEffect, useState } from 'preact/hooks';
import { engine } from '../engine.ts';
import { hasDepth, type Subject } from '../inputs/intake.ts';
import { messageOf } from '../message.ts';
import { comparedNames, methods } from '../methods.ts';
import { sampleFile } from '../samples.ts';
import { FileButton } from '../ui/controls.tsx';
import { Picture } from '../ui/picture.tsx';
import { Fault } from '../ui/status.tsx';
import type { Problem } from '../worker/files.ts';
import { side, useEntries } from './entries.ts';
import { Scoreboard } from './scoreboard.tsx';

/** Kept outside the component, so that it outlasts a visit to another page. */
const latestMask = signal<{ subject: Subject; file: File; picture: ImageBitmap }>();

function MaskCard({ subject, picture }: { subject: Subject; picture?: ImageBitmap }) {
  const [problem, setProblem] = useState<Problem>();
  const take = async (file: File | undefined): Promise<void> => {
    if (!file) return;
    try {
      latestMask.value = { subject, file, picture: await engine.showMask(file, side) };
      setProblem(undefined);
    } catch (error) {
      setProblem({ fileName: file.name, message: messageOf(error) });
    }
  };
  useEffect(() => {
    if (subject.sample && !picture)
      sampleFile(`${subject.sample}-mask.png`).then(take, console.warn);
  }, []);
  return (
    <figure
      class="mask"
      onDrop={(event) => {
        event.preventDefault();
        void take(event.dataTransfer?.files[0]);
      }}
    >
      <div class="frame">
        {picture ? (
          <Picture source={picture} label="The true mask" />
        ) : (
          <p>Drop a mask here, white on the object</p>
        )}
      </div>
      <figcaption>
        <strong>True mask</strong>
        <FileButton onFiles={([file]) => void take(file)}>Choose</FileButton>
      </figcaption>
      {problem && <Fault {...problem} />}
    </figure>
  );
}

export function Compare({ subject }: { subject: Subject }) {
  const mask = latestMask.value?.subject === subject ? latestMask.value : undefined;
  const runnable = comparedNames.filter((name) => hasDepth.value || !methods[name].needsDepth);
  const { entries, busy } = useEntries(runnable, mask?.file);
  const scored = runnable.flatMap((method) => {
    const scores = entries[method]?.scores;
    return scores ? [{ method, scores }] : [];
  });
  return (
    <div aria-busy={busy}>
      <div class="contenders" style={{ '--ratio': subject.width / subject.height }}>
        <figure>
          <div class="frame">
            <Picture source={subject.preview} label="The photo" />
          </div>
          <figcaption>
            <strong>Photo</strong>
          </figcaption>
        </figure>
        {comparedNames.map((name) => {
          const canRun = runnable.includes(name);
          const { picture, milliseconds, error } = (canRun ? entries[name] : undefined) ?? {};
          return (
            <figure key={name}>
              <div class="frame">
                {picture && (
                  <Picture source={picture} label={`The map of ${methods[name].title}`} />
                )}
                {!canRun && <p>Needs depth</p>}
              </div>
              <figcaption>
                <strong>{methods[name].title}</strong>
                {milliseconds !== undefined && (
                  <span class="time">{Math.round(milliseconds)} ms</span>
                )}
                <small>{methods[name].idea}</small>
              </figcaption>
              {error && <Fault message={error} />}
            </figure>
          );
        })}
        <MaskCard subject={subject} picture={mask?.picture} />
      </div>
      {scored.length > 0 && <Scoreboard rows={scored} />}
    </div>
  );
}
