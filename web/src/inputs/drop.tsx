import { useEffect, useState } from 'preact/hooks';
import type { Role } from 'rgbd-saliency';
import { fillSlot, takeFiles } from './intake.ts';

/** Handles a drop on the place for one role. Several files find their own places. */
export function dropInto(role: Role) {
  return (event: DragEvent): void => {
    const [file, second] = Array.from(event.dataTransfer?.files ?? []);
    if (!file || second) return;
    event.preventDefault();
    fillSlot(role, file);
  };
}

/** Lets files be dropped or pasted anywhere on the page. */
export function DropAnywhere() {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    const take = (event: Event, data: DataTransfer | null): void => {
      setOver(false);
      // A place that takes files of its own has already claimed the event.
      if (!data?.files.length || event.defaultPrevented) return;
      event.preventDefault();
      takeFiles(Array.from(data.files));
    };
    const hover = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(true);
    };
    addEventListener('dragover', hover, options);
    addEventListener(
      'dragleave',
      (event) => setOver((was) => was && event.relatedTarget !== null),
      options,
    );
    addEventListener('drop', (event) => take(event, event.dataTransfer), options);
    addEventListener('paste', (event) => take(event, event.clipboardData), options);
    return () => listening.abort();
  }, []);
  return isOver ? (
    <div class="drop-veil">
      <p>Drop a photo, its depth map, its mask, or all three</p>
    </div>
  ) : null;
}
