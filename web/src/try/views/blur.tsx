import { settings } from '../../address.ts';
import { hasDepth } from '../../recipe.ts';
import { Slider } from '../../ui/controls.tsx';
import { Drawn } from '../../ui/drawn.tsx';
import { Save } from '../save.tsx';
import { Stage } from '../stage.tsx';

export function Blur() {
  const { strength } = settings;
  const drawing = { kind: 'blur', strength: strength.value } as const;
  return (
    <>
      <Stage>
        <Drawn drawing={drawing} label="The photo with its background out of focus" />
      </Stage>
      <div class="toolbar">
        <p>
          {hasDepth.value
            ? 'The farther from the subject, the softer.'
            : 'The subject stays sharp.'}
        </p>
        <Slider
          range={strength}
          value={strength.value}
          text={strength.value.toFixed(2)}
          onInput={(value) => (strength.value = value)}
        >
          Strength
        </Slider>
        <Save drawing={drawing} />
      </div>
    </>
  );
}
