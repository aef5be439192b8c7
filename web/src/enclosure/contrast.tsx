import { settings } from '../address.ts';
import { sea } from '../color.ts';
import { engine } from '../engine.ts';
import { chooseSample } from '../inputs/intake.ts';
import { methodNotes } from '../methods.ts';
import { recipe } from '../recipe.ts';
import { Fault } from '../ui/status.tsx';
import { useJob } from '../use-job.ts';
import { MapFigure } from './map-figure.tsx';
import type { StageProps } from './stage.ts';

export function ContrastStage({ scene, selection }: StageProps) {
  const { width, height } = scene.nearness;
  const contrasts = useJob(
    () => engine.depthContrasts(recipe.value.depth, Math.max(width, height)),
    [scene],
  );
  return (
    <div class="gallery three" aria-busy={contrasts.busy}>
      <div class="prose">
        <h2>Background has contrast too</h2>
        <p>
          Earlier methods ask how much a patch’s depth differs from that of others. On the duck, GP
          and LMH are brightest on the far wall, and ACSD lights the near wall on the left. Walls
          and floors have background on one side at most, so enclosure leaves them dimmer than the
          duck.
        </p>
        <p class="hint">Each map is scaled to a peak of 1. Point at a patch to compare them.</p>
        {settings.sample.value !== 'duck' && (
          <div class="links">
            <button onClick={() => chooseSample('duck')}>See it on the duck</button>
          </div>
        )}
      </div>
      <MapFigure selection={selection} map={scene.nearness} scale={sea} title="Nearness" />
      <MapFigure
        selection={selection}
        map={scene.maps.enclosure}
        title="Enclosure"
        symbol="S / max S"
      />
      {contrasts.value?.map((map) => (
        <MapFigure
          key={map.method}
          selection={selection}
          map={map}
          title={`${methodNotes[map.method].title}’s contrast`}
        />
      ))}
      {contrasts.error && <Fault message={contrasts.error} />}
    </div>
  );
}
