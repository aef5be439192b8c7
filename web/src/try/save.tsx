import { useState } from 'preact/hooks';
import { settings } from '../address.ts';
import { engine } from '../engine.ts';
import { subject } from '../inputs/slots.ts';
import { messageOf } from '../message.ts';
import { recipe } from '../recipe.ts';
import { Fault } from '../ui/status.tsx';
import type { Drawing } from '../worker/drawings.ts';
import type { DepthUse } from '../worker/subject.ts';

type Format = typeof settings.format.value;

const formatNames: Record<Format, string> = { png: 'PNG', jpg: 'JPEG', webp: 'WebP' };

export function savedName(kind: Drawing['kind']): string {
  const stem = subject.value?.files.photo?.name.replace(/\.[^.]*$/, '') ?? '';
  return `${stem}-${kind}.${settings.format.value}`;
}

function offer(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // The browser may not have started on the file yet.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

type Action = 'save' | 'copy';

/** Saves or copies a drawing at the photo's full size. `depth` replaces the page's setting. */
export function Save({ drawing, depth }: { drawing: Drawing; depth?: DepthUse }) {
  const { format } = settings;
  const asked = { ...recipe.value, ...(depth && { depth }) };
  const shown = JSON.stringify([drawing, asked]);
  const [state, setState] = useState<{
    busy?: Action;
    copied?: string;
    failed?: Action;
    error?: string;
  }>({});
  const actions: Record<Action, () => Promise<void>> = {
    async save() {
      const name = savedName(drawing.kind);
      offer(await engine.save(drawing, asked, format.value), name);
    },
    // Safari allows this only during the click, so the clipboard is given a promise.
    copy: () =>
      navigator.clipboard.write([
        new ClipboardItem({ 'image/png': engine.save(drawing, asked, 'png') }),
      ]),
  };
  const run = (action: Action): void => {
    if (state.busy) return;
    setState({ busy: action });
    actions[action]().then(
      () => setState(action === 'copy' ? { copied: shown } : {}),
      (error: unknown) => setState({ failed: action, error: messageOf(error) }),
    );
  };
  const losesAlpha = drawing.kind === 'cutout' && !drawing.background && format.value === 'jpg';
  return (
    <>
      <div class="save" aria-busy={state.busy !== undefined}>
        {isSecureContext && (
          <button class="button" aria-live="polite" onClick={() => run('copy')}>
            {state.busy === 'copy' ? 'Copying…' : state.copied === shown ? 'Copied' : 'Copy'}
          </button>
        )}
        <select
          class="button"
          aria-label="Format"
          value={format.value}
          onChange={(event) => format.read(event.currentTarget.value)}
        >
          {Object.entries(formatNames).map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
        <button
          class="button"
          aria-label={`Save ${formatNames[format.value]}`}
          onClick={() => run('save')}
        >
          {state.busy === 'save' ? 'Saving…' : 'Save'}
        </button>
      </div>
      {losesAlpha && <small>JPEG has no transparency, so the background will be white.</small>}
      {state.error && <Fault message={state.error} onRetry={() => run(state.failed ?? 'save')} />}
    </>
  );
}
