import { settings } from '../address.ts';

export const cues = {
  Depth: settings.depthCue,
  Border: settings.borderCue,
  Compactness: settings.compactnessCue,
};

export function restoreCues(): void {
  for (const cue of Object.values(cues)) cue.read(null);
}

/** For the stages that do not show the switches. */
export function CuesNotice() {
  const off = Object.entries(cues).flatMap(([name, cue]) =>
    cue.value ? [] : [name.toLowerCase()],
  );
  if (off.length === 0) return null;
  return (
    <p class="notice links">
      You took away {new Intl.ListFormat('en-GB').format(off)}, so these are not the method’s own
      numbers.
      <button onClick={restoreCues}>Put back every cue</button>
    </p>
  );
}
