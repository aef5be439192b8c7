import { useState } from 'preact/hooks';
import type { SubjectFacts } from '../../inputs/slots.ts';
import { RangeInput } from '../../ui/controls.tsx';
import { Drawn } from '../../ui/drawn.tsx';
import { Picture } from '../../ui/picture.tsx';
import { Save } from '../save.tsx';
import { Stage } from '../stage.tsx';

const drawing = { kind: 'overlay' } as const;

export function Overlay({ subject }: { subject: SubjectFacts }) {
  const [split, setSplit] = useState(45);
  return (
    <>
      <Stage>
        <Picture source={subject.preview} label="The photo" />
        <div class="wipe" style={{ '--split': `${split}%` }}>
          <Drawn drawing={drawing} label="The photo, dark except where it stands out" />
          <RangeInput
            aria-label="Divide between before and after"
            range={{ min: 0, max: 100, step: 0.5 }}
            value={split}
            onInput={setSplit}
          />
          <i class="handle" />
        </div>
      </Stage>
      <div class="toolbar">
        <p>Drag across the picture. What stays lit is what stands out.</p>
        <Save drawing={drawing} />
      </div>
    </>
  );
}
