import './fusion.css';
import { useMemo } from 'preact/hooks';
import type { FusionScene } from 'rgbd-saliency/explain';
import { settings } from '../address.ts';
import { engine } from '../engine.ts';
import type { SubjectFacts } from '../inputs/slots.ts';
import { recipe } from '../recipe.ts';
import { greatest, paintMeanColors, paintRegions } from '../regions/paint.ts';
import { Pipeline } from '../regions/pipeline.tsx';
import { useSelection } from '../regions/selection.ts';
import { Awaited } from '../ui/awaited.tsx';
import { Fault } from '../ui/status.tsx';
import { useJob } from '../use-job.ts';
import { CuesNotice } from './cues.tsx';
import { FeaturesStage } from './features.tsx';
import { NetworkStage } from './network.tsx';
import { chosenSettings, PropagationStage } from './propagation.tsx';
import { RegionsStage } from './regions.tsx';
import { chosenVector, vectorOf } from './vectors.ts';

function Stages({ original, photo }: { original: FusionScene; photo: ImageBitmap }) {
  const { regions } = original;
  const selection = useSelection(regions, original.probabilities, settings.region);
  const { region } = selection;
  const cues = {
    depth: settings.depthCue.value,
    border: settings.borderCue.value,
    compactness: settings.compactnessCue.value,
  };
  const switches = Object.values(cues);

  const classified = useJob(
    async () =>
      switches.every(Boolean)
        ? original
        : { ...original, probabilities: await engine.classify(original, cues) },
    [original, ...switches],
  );
  const scene = classified.value ?? original;
  const layers = useJob(
    async () => ({ region, all: await engine.activations(original, region, cues) }),
    [original, region, ...switches],
  );
  const tuning = chosenSettings(scene);
  const propagation = useJob(
    () => engine.propagate(scene, tuning),
    [scene, JSON.stringify(tuning)],
  );

  const colors = useMemo(() => paintMeanColors(original), [original]);
  const features = layers.value?.all[0];
  const vectorName = chosenVector(original);
  const feature = useMemo(() => {
    const vector = features && vectorOf(original, features, vectorName);
    return vector && paintRegions(regions, vector, greatest(vector));
  }, [features, vectorName]);
  const probabilities = useMemo(() => paintRegions(regions, scene.probabilities), [scene]);
  const saliency = useMemo(
    () => propagation.value && paintRegions(regions, propagation.value.saliency),
    [propagation.value],
  );

  const shared = { scene, selection };
  const error = classified.error ?? layers.error ?? propagation.error;
  return (
    <div aria-busy={classified.busy || layers.busy || propagation.busy}>
      {error && <Fault message={error} />}
      {!scene.nearness && (
        <p class="notice">
          Deep Fusion needs depth. Without it, three of the seven vectors are zero, and the network
          sees less than it was trained on.
        </p>
      )}
      {settings.stage.value !== 'network' && <CuesNotice />}
      <Pipeline
        open={settings.stage}
        isFeatureless={scene.featureless}
        stages={{
          regions: {
            title: 'Regions',
            summary: 'Cut the picture into 1,024 pieces',
            thumbnail: colors.mosaic,
            content: <RegionsStage {...shared} photo={photo} grid={colors.grid} />,
          },
          features: {
            title: 'Features',
            summary: 'Compare each with all the others',
            thumbnail: feature,
            content: layers.value && features && feature && (
              <FeaturesStage
                {...shared}
                region={layers.value.region}
                features={features}
                picture={feature}
              />
            ),
          },
          network: {
            title: 'Network',
            summary: 'Let a CNN judge each region',
            thumbnail: probabilities,
            content: layers.value && (
              <NetworkStage
                selection={selection}
                region={layers.value.region}
                layers={layers.value.all}
                picture={probabilities}
              />
            ),
          },
          propagation: {
            title: 'Propagation',
            summary: 'Make like neighbours agree',
            thumbnail: saliency,
            content: propagation.value && (
              <PropagationStage
                {...shared}
                propagation={propagation.value}
                mosaic={colors.mosaic}
              />
            ),
          },
        }}
      />
    </div>
  );
}

export function FusionWalk({ subject }: { subject: SubjectFacts }) {
  const { depth } = recipe.value;
  const job = useJob(() => engine.explain(depth), [depth]);
  return (
    <Awaited job={job}>{(scene) => <Stages original={scene} photo={subject.preview} />}</Awaited>
  );
}
