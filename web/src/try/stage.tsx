import './stage.css';
import { type ComponentChildren, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { subject } from '../inputs/slots.ts';
import { Drawn } from '../ui/drawn.tsx';
import { Picture } from '../ui/picture.tsx';
import { Loading } from '../ui/status.tsx';
import type { Job } from '../use-job.ts';
import type { Summary } from '../worker/readings.ts';
import { Chooser, ChoosingBar } from './chooser.tsx';
import { isChoosing } from './choosing.ts';

export const Outcome = createContext<Job<Summary>>({ busy: true });

interface StageProps {
  class?: string;
  background?: string;
  /** Layers of the photo's shape. */
  children: ComponentChildren;
}

/** Where a view shows the whole picture. Choosing replaces it with what is quickest to draw. */
export function Stage({ class: className = '', background, children }: StageProps) {
  const { value: summary, busy } = useContext(Outcome);
  const choosingOn = isChoosing.value && subject.value;
  return (
    <>
      <div class={`mat ${choosingOn ? '' : className}`} style={choosingOn ? {} : { background }}>
        <div class="frame">
          {choosingOn ? (
            <>
              <Drawn drawing={{ kind: 'overlay' }} label="The photo, lit where it is chosen" />
              <Picture source={choosingOn.preview} class="ghost" />
              <Chooser size={choosingOn} />
            </>
          ) : (
            children
          )}
        </div>
        {busy && !summary && <Loading />}
        {summary?.isEmpty && !busy && !choosingOn && (
          <p class="notice empty" role="status">
            Nothing stands out in this picture, so there is no object to show. You can choose one
            yourself.
          </p>
        )}
      </div>
      {choosingOn && <ChoosingBar />}
    </>
  );
}
