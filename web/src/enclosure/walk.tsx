import './enclosure.css';
import { useMemo } from 'preact/hooks';
import type { EnclosureScene } from 'rgbd-saliency/explain';
import { settings } from '../address.ts';
import { paintMap, sea } from '../color.ts';
import { engine } from '../engine.ts';
import { chooseSample } from '../inputs/intake.ts';
import type { SubjectFacts } from '../inputs/slots.ts';
import { hasDepth, recipe } from '../recipe.ts';
import { greatest } from '../regions/paint.ts';
import { Pipeline } from '../regions/pipeline.tsx';
import { useSelection } from '../regions/selection.ts';
import { Awaited } from '../ui/awaited.tsx';
import { useJob } from '../use-job.ts';
import { AnglesStage } from './angles.tsx';
import { ContrastStage } from './contrast.tsx';
import { GrabCutStage, PriorsStage } from './refinement.tsx';

function Stages({ scene, photo }: { scene: EnclosureScene; photo: ImageBitmap }) {
  const scores = useMemo(
    () => scene.fill.map((fill, patch) => fill * (scene.gap[patch] ?? 0)),
    [scene],
  );
  const selection = useSelection(scene.regions, scores, settings.patch);
  const [depth, enclosure, withPriors, result] = useMemo(() => {
    const { maps } = scene;
    return [
      paintMap(scene.nearness, sea),
      ...[maps.enclosure, maps.withPriors, maps.result].map((map) => paintMap(map)),
    ];
  }, [scene]);
  const shared = { scene, selection, peak: greatest(scores) };
  return (
    <Pipeline
      open={settings.step}
      isFeatureless={scene.featureless}
      stages={{
        enclosure: {
          title: 'Angles',
          summary: 'Look round a patch for background',
          thumbnail: depth,
          content: <AnglesStage {...shared} />,
        },
        contrast: {
          title: 'Not contrast',
          summary: 'See what enclosure gets right',
          thumbnail: enclosure,
          content: <ContrastStage {...shared} />,
        },
        priors: {
          title: 'Priors',
          summary: 'Favour the near and the central',
          thumbnail: withPriors,
          content: <PriorsStage {...shared} />,
        },
        grabcut: {
          title: 'GrabCut',
          summary: 'Trim the map to colour edges',
          thumbnail: result,
          content: <GrabCutStage {...shared} photo={photo} />,
        },
      }}
    />
  );
}

function Explained({ photo }: { photo: ImageBitmap }) {
  const { depth } = recipe.value;
  const job = useJob(() => engine.explainEnclosure(depth), [depth]);
  return <Awaited job={job}>{(scene) => <Stages scene={scene} photo={photo} />}</Awaited>;
}

export function EnclosureWalk({ subject }: { subject: SubjectFacts }) {
  if (hasDepth.value) return <Explained photo={subject.preview} />;
  return (
    <div class="mat placeholder">
      <p>Enclosure is measured on depth, and none is in use.</p>
      <button class="button primary" onClick={() => chooseSample('duck')}>
        Open a sample with depth
      </button>
    </div>
  );
}
