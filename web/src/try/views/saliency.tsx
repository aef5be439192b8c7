import { gray } from '../../color.ts';
import { Drawn } from '../../ui/drawn.tsx';
import { Legend } from '../../ui/picture.tsx';
import { Save } from '../save.tsx';
import { Stage } from '../stage.tsx';

const drawing = { kind: 'saliency' } as const;

export function SaliencyView() {
  return (
    <>
      <Stage>
        <Drawn drawing={drawing} label="The saliency map" />
      </Stage>
      <div class="toolbar">
        <p>The map itself: one number for each pixel.</p>
        <Legend scale={gray} low="0" high="1" />
        <Save drawing={drawing} />
      </div>
    </>
  );
}
