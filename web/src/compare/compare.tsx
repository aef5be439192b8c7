import './compare.css';
import type { Method } from 'rgbd-saliency';
import { bestMegabytes, bestState, loadBest } from '../best.ts';
import { dropInto } from '../inputs/drop.tsx';
import { fillSlot } from '../inputs/intake.ts';
import type { SubjectFacts } from '../inputs/slots.ts';
import { best, methodNotes, methodTable } from '../methods.ts';
import { hasDepth } from '../recipe.ts';
import { BestStatus } from '../ui/best-status.tsx';
import { FileButton } from '../ui/controls.tsx';
import { Picture } from '../ui/picture.tsx';
import { Fault } from '../ui/status.tsx';
import { type Entry, useEntries } from './entries.ts';
import { Scoreboard } from './scoreboard.tsx';

function MaskCard({ mask }: Pick<SubjectFacts, 'mask'>) {
  return (
    <figure class="mask" onDrop={dropInto('mask')}>
      <div class="frame">
        {mask ? (
          <Picture source={mask.picture} label="The true mask, as it is scored" />
        ) : (
          <p>Drop a mask here, white on the object</p>
        )}
      </div>
      <figcaption>
        <strong>True mask</strong>
        <FileButton onFiles={([file]) => file && fillSlot('mask', file)}>Choose</FileButton>
      </figcaption>
    </figure>
  );
}

/** What a tile shows until it has a map. */
function Pending({ name, canRun }: { name: Method; canRun: boolean }) {
  if (canRun) return <p>Working…</p>;
  if (name !== best) return <p>Needs depth</p>;
  if (bestState.value === 'loading') return <BestStatus />;
  return (
    <p>
      <button class="button" onClick={loadBest}>
        Load, {bestMegabytes} MB
      </button>
    </p>
  );
}

function Tile({ name, canRun, entry = {} }: { name: Method; canRun: boolean; entry?: Entry }) {
  const { title, idea } = methodNotes[name];
  const { picture, milliseconds, error } = entry;
  return (
    <figure>
      <div class="frame">
        {picture && <Picture source={picture} label={`The map of ${title}`} />}
        {!picture && (error ? <p>No map</p> : <Pending name={name} canRun={canRun} />)}
      </div>
      <figcaption>
        <strong>{title}</strong>
        {milliseconds !== undefined && <span class="time">{Math.round(milliseconds)} ms</span>}
        <small>{idea}</small>
      </figcaption>
    </figure>
  );
}

export function Compare({ subject }: { subject: SubjectFacts }) {
  const runnable = methodTable.value
    .filter(({ name, needsDepth }) =>
      name === best ? bestState.value === 'ready' : hasDepth.value || !needsDepth,
    )
    .map(({ name }) => name);
  const { entries, busy } = useEntries(runnable);
  const scored = runnable.flatMap((method) => {
    const scores = entries[method]?.scores;
    return scores ? [{ method, scores }] : [];
  });
  const errors = new Set(Object.values(entries).flatMap(({ error }) => error ?? []));
  return (
    <div class="compare" aria-busy={busy}>
      {[...errors].map((error) => (
        <Fault key={error} message={error} />
      ))}
      {bestState.value === 'absent' && <BestStatus />}
      <div class="contenders" style={{ '--ratio': subject.width / subject.height }}>
        <figure>
          <div class="frame">
            <Picture source={subject.preview} label="The photo" />
          </div>
          <figcaption>
            <strong>Photo</strong>
          </figcaption>
        </figure>
        <MaskCard mask={subject.mask} />
        {methodTable.value.map(({ name }) => (
          <Tile key={name} name={name} canRun={runnable.includes(name)} entry={entries[name]} />
        ))}
      </div>
      {subject.mask?.isEmpty && (
        <p class="notice" role="status">
          The mask is empty: it marks no object. These scores only reward a dark map.
        </p>
      )}
      {scored.length > 0 && <Scoreboard rows={scored} />}
    </div>
  );
}
