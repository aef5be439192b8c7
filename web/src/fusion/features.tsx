import { useMemo } from 'preact/hooks';
import type { Activation, FusionScene } from 'rgbd-saliency/explain';
import { settings } from '../address.ts';
import { heat } from '../color.ts';
import { RegionFigure } from '../regions/figure.tsx';
import { greatest, paintRegions } from '../regions/paint.ts';
import type { Selection } from '../regions/selection.ts';
import { Choices } from '../ui/controls.tsx';
import { figure, Formula, Worked } from '../ui/formula.tsx';
import { Legend, Picture } from '../ui/picture.tsx';
import { paintPlanes } from './planes.ts';
import { chosenVector, factorsOf, vectorNames, vectorOf, vectors } from './vectors.ts';

interface Props {
  scene: FusionScene;
  selection: Selection;
  /** Whose features these are. It follows the selection a moment later. */
  region: number;
  features: Activation;
  /** The chosen vector, on the regions. */
  picture: ImageData;
}

const planeNames = ['CL', 'CG', 'DL', 'DG', 'CS', 'CB, DB'];

export function FeaturesStage({ scene, selection, region, features, picture }: Props) {
  const chosen = chosenVector(scene);
  const planes = useMemo(() => paintPlanes(features), [features]);
  const options = useMemo(
    () =>
      vectorNames.map((value) => {
        const { title, formula, meaning } = vectors[value];
        const vector = vectorOf(scene, features, value);
        const content = (
          <>
            <span class="thumbnail">
              <Picture source={paintRegions(scene.regions, vector, greatest(vector), 2)} />
            </span>
            <strong>{title}</strong>
            <Formula of={`P^{${value}} = ${formula}`} />
            <small>{meaning}</small>
          </>
        );
        return { value, content };
      }),
    [features],
  );
  const entries = vectorOf(scene, features, chosen);
  const top = greatest(entries);
  const other = entries.indexOf(top);
  const factors = factorsOf(scene.regions, chosen, region, other).map((each) => figure(each));
  return (
    <>
      <div class="exhibit">
        <RegionFigure
          selection={selection}
          picture={picture}
          label={vectors[chosen].title}
          caption={
            <>
              {vectors[chosen].title}, for region {region}
              <Legend scale={heat} low="0" high={figure(top)} />
            </>
          }
        />
        {top > 0 && (
          <>
            <p>
              The brightest entry is that of region <Formula of={`j = ${other}`} />.
            </p>
            <Worked of={`${vectors[chosen].formula} = ${factors.join(' · ')} = ${figure(top)}`} />
          </>
        )}
        <strong>The same numbers, as the network’s six planes</strong>
        <div class="planes">
          {planes.map((plane, index) => (
            <figure key={index} class={index === Math.floor(vectors[chosen].start) ? 'chosen' : ''}>
              <Picture source={plane} class="plane" />
              <figcaption>{planeNames[index]}</figcaption>
            </figure>
          ))}
        </div>
      </div>
      <div class="prose">
        <h2>Seven ways to differ</h2>
        <p>
          Older methods add these contrasts up. Deep Fusion keeps every term: one for each other
          region <Formula of="j" />, as seen from the selected one, <Formula of="i" />.
        </p>
        <Choices
          label="Feature vector"
          class="list vectors"
          value={chosen}
          options={options}
          onChange={(name) => (settings.feature.value = name)}
        />
        <p class="hint">
          <Formula of="t" /> is area over the mean area, and <Formula of="c" /> is in Lab units.
          Nearness <Formula of="d" /> and each axis of the place <Formula of="x" /> run from 0 to 1.{' '}
          <Formula of="φ_{L}" /> and <Formula of="φ_{G}" /> are <Formula of="exp(−r^{2}/2σ^{2})" />{' '}
          of the distance <Formula of="r" /> between the places, with <Formula of="σ = 0.15" /> and
          0.45. <Formula of="φ" /> is the same of the colours, with <Formula of="σ = 20" />, and{' '}
          <Formula of="u_{i}" /> is the mean place, weighted by it.
        </p>
      </div>
    </>
  );
}
