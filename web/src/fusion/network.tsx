import { useMemo } from 'preact/hooks';
import type { Activation } from 'rgbd-saliency/explain';
import { heat, paintMap } from '../color.ts';
import { RegionFigure } from '../regions/figure.tsx';
import { greatest } from '../regions/paint.ts';
import type { Selection } from '../regions/selection.ts';
import { Switch } from '../ui/controls.tsx';
import { figure, Worked } from '../ui/formula.tsx';
import { Legend, Picture } from '../ui/picture.tsx';
import { cues } from './cues.tsx';
import { paintPlanes } from './planes.ts';

interface Props {
  selection: Selection;
  /** Whose layers these are. It follows the selection a moment later. */
  region: number;
  layers: Activation[];
  /** Every region's probability. */
  picture: ImageData;
}

const kinds: Record<string, string> = {
  features: 'Features',
  conv: 'Convolve',
  sig: 'Sigmoid',
  pool: 'Average',
  fc: 'Dense, ReLU',
};

function Layer({ layer }: { layer: Activation }) {
  const { name, channels, width, height, data } = layer;
  const isDense = width * height === 1;
  const pictures = isDense
    ? [paintMap({ width: channels / 4, height: 4, data }, heat, greatest(data))]
    : paintPlanes(layer);
  return (
    <li>
      <span>
        <strong>{kinds[name.replace(/\d/, '')] ?? name}</strong>
        <small>{isDense ? channels : `${channels} × ${width} × ${height}`}</small>
      </span>
      <div class="tiles" style={{ '--across': pictures.length }}>
        {pictures.map((picture, index) => (
          <Picture key={index} source={picture} class="plane" />
        ))}
      </div>
    </li>
  );
}

export function NetworkStage({ selection, region, layers, picture }: Props) {
  const hidden = useMemo(
    () => layers.slice(0, -1).map((layer) => <Layer key={layer.name} layer={layer} />),
    [layers],
  );
  const [against = 0, inFavor = 0] = layers.at(-1)?.data ?? [];
  const probability = 1 / (1 + Math.exp(against - inFavor));
  return (
    <>
      <div class="exhibit">
        <RegionFigure
          selection={selection}
          picture={picture}
          label="Each region’s probability"
          caption={
            <>
              Every region’s probability
              <Legend scale={heat} low="0" high="1" />
            </>
          }
        />
        <strong>Take a cue away</strong>
        <div class="row">
          {Object.entries(cues).map(([name, cue]) => (
            <Switch key={name} checked={cue.value} onChange={(on) => (cue.value = on)}>
              {name}
            </Switch>
          ))}
        </div>
        <p class="hint">
          Its vectors become zero, and the same network runs again on all 1,024 regions.
        </p>
      </div>
      <div class="prose">
        <h2>One region, one verdict</h2>
        <div class="verdict">
          <b>{(100 * probability).toFixed(1)}%</b>
          <span>
            that region {region} is salient: the softmax of its two outputs, {figure(against)}{' '}
            against and {figure(inFavor)} for.
          </span>
        </div>
        <Worked
          of={`1 / (1 + exp(${figure(against)} ${inFavor < 0 ? '+' : '−'} ${figure(Math.abs(inFavor))})) = ${figure(probability)}`}
        />
        <ol class="layers">{hidden}</ol>
        <p class="hint">Each plane is coloured from its own lowest value to its highest.</p>
      </div>
    </>
  );
}
