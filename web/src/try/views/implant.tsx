import { settings } from '../../address.ts';
import type { SubjectFacts } from '../../inputs/slots.ts';
import { fitWithin } from '../../size.ts';
import { Slider } from '../../ui/controls.tsx';
import { Pair } from '../pair.tsx';
import { Save } from '../save.tsx';

export function Implant({ subject }: { subject: SubjectFacts }) {
  const { electrodes } = settings;
  const grid = fitWithin(subject, electrodes.value);
  const drawing = (plain: boolean) =>
    ({ kind: 'implant', across: electrodes.value, plain }) as const;
  return (
    <>
      <Pair
        ratio={subject.width / subject.height}
        drawings={{ 'Plain downsampling': drawing(true), 'Driven by saliency': drawing(false) }}
      />
      <div class="toolbar">
        <p>A retinal implant shows only a few spots of light.</p>
        <Slider
          range={electrodes}
          value={electrodes.value}
          text={`${grid.width} × ${grid.height}`}
          onInput={(value) => (electrodes.value = value)}
        >
          Electrodes
        </Slider>
        <Save drawing={drawing(false)} />
      </div>
    </>
  );
}
