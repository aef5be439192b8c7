import { useState } from 'preact/hooks';
import { sea } from '../../color.ts';
import type { SubjectFacts } from '../../inputs/slots.ts';
import { depthAsRead } from '../../recipe.ts';
import { Slider } from '../../ui/controls.tsx';
import { DrawnDepth } from '../../ui/drawn.tsx';
import { Legend, Picture } from '../../ui/picture.tsx';
import { Save } from '../save.tsx';

export function DepthView({ subject }: { subject: SubjectFacts }) {
  const [opacity, setOpacity] = useState(0.85);
  return (
    <>
      <div class="mat">
        <div class="frame">
          <Picture source={subject.preview} />
          <div style={{ opacity }}>
            <DrawnDepth label="The depth, laid over the photo" />
          </div>
        </div>
      </div>
      <div class="toolbar">
        <Legend scale={sea} low="far" high="near" />
        <p>{subject.depth?.holes ? 'Holes are red.' : 'There are no holes.'}</p>
        <Slider
          range={{ min: 0, max: 1, step: 0.05 }}
          value={opacity}
          text={`${Math.round(100 * opacity)}%`}
          onInput={setOpacity}
        >
          Opacity
        </Slider>
        <Save drawing={{ kind: 'depth', opacity }} depth={depthAsRead.value} />
      </div>
    </>
  );
}
