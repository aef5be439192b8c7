import { useState } from 'preact/hooks';
import { settings } from '../../address.ts';
import type { SubjectFacts } from '../../inputs/slots.ts';
import { Choices, Switch } from '../../ui/controls.tsx';
import { Drawn } from '../../ui/drawn.tsx';
import { Magnifier } from '../magnifier.tsx';
import { Save } from '../save.tsx';
import { Stage } from '../stage.tsx';

const swatches = {
  clear: 'Clear',
  ffffff: 'White',
  '000000': 'Black',
  ffd21f: 'Yellow',
  '2a75a0': 'Blue',
};

function colorOf(background: string): string | undefined {
  return background === 'clear' ? undefined : `#${background}`;
}

function Backgrounds() {
  const { background } = settings;
  return (
    <>
      <Choices
        label="Background"
        class="swatches"
        value={background.value}
        options={Object.entries(swatches).map(([value, name]) => ({
          value,
          content: (
            <i
              class="checkered"
              role="img"
              aria-label={name}
              style={{ background: colorOf(value) }}
            />
          ),
        }))}
        onChange={(value) => (background.value = value)}
      />
      <label class="any-color" title="Any colour">
        <input
          class="cover"
          type="color"
          aria-label="Any colour"
          value={colorOf(background.value) ?? '#ffffff'}
          onInput={(event) => (background.value = event.currentTarget.value.slice(1))}
        />
      </label>
    </>
  );
}

export function Cutout({ subject }: { subject: SubjectFacts }) {
  const [isMagnifying, setMagnifying] = useState(false);
  const background = colorOf(settings.background.value);
  const { trim, object } = settings;
  const whole = { kind: 'cutout', object: object.value } as const;
  // The magnifier needs the photo's own frame.
  const showsTrim = trim.value && !isMagnifying;
  return (
    <>
      <Stage class="checkered" background={background}>
        <Drawn drawing={{ ...whole, trim: showsTrim }} label="The photo without its background" />
        {isMagnifying && <Magnifier size={subject} drawing={whole} background={background} />}
      </Stage>
      {object.value !== undefined && (
        <p class="links">
          Only object {object.value} is cut out.
          <button onClick={() => object.read(null)}>Cut out all</button>
        </p>
      )}
      <div class="toolbar">
        <Backgrounds />
        <Switch checked={trim.value} onChange={(on) => (trim.value = on)}>
          Trim
        </Switch>
        <Switch checked={isMagnifying} onChange={setMagnifying}>
          Magnify
        </Switch>
        <Save drawing={{ ...whole, background, trim: trim.value }} />
      </div>
    </>
  );
}
