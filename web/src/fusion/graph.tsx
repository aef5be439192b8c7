import type { FusionScene, PropagationSettings } from 'rgbd-saliency/explain';
import { engine } from '../engine.ts';
import { centerOf } from '../regions/paint.ts';
import { Picture } from '../ui/picture.tsx';
import { Fault } from '../ui/status.tsx';
import { useJob } from '../use-job.ts';

interface Props {
  scene: FusionScene;
  region: number;
  tuning: PropagationSettings;
  mosaic: ImageData;
}

/** A close view of one region's edges, each as thick as its affinity. */
export function Graph({ scene, region, tuning, mosaic }: Props) {
  const { regions } = scene;
  const { width, height } = regions.labels;
  const { value = { region, edges: [] }, error } = useJob(
    async () => ({ region, edges: await engine.edges(scene, region, tuning) }),
    [regions, region, JSON.stringify(tuning)],
  );
  const from = centerOf(regions, value.region);
  const span = 0.22;
  const [left, top] = [from.x / width - span / 2, from.y / height - span / 2];
  const strong = value.edges.filter(({ affinity }) => affinity > 0.1).length;
  return (
    <figure>
      <div class="frame" style={{ '--ratio': width / height }}>
        <div
          class="magnified"
          style={{ transform: `scale(${1 / span}) translate(${-100 * left}%, ${-100 * top}%)` }}
        >
          <Picture source={mosaic} class="plane" />
        </div>
        <svg
          viewBox={[left * width, top * height, span * width, span * height].join(' ')}
          aria-hidden="true"
        >
          {value.edges.map(({ region: other, affinity }) => {
            const to = centerOf(regions, other);
            return (
              <g key={other} class="edge">
                <path
                  d={`M${from.x} ${from.y}L${to.x} ${to.y}`}
                  stroke-width={0.1 + 1.3 * affinity}
                />
                <circle cx={to.x} cy={to.y} r={1} />
              </g>
            );
          })}
          <circle class="hub" cx={from.x} cy={from.y} r={2} />
        </svg>
      </div>
      <figcaption>
        Region {value.region}’s {value.edges.length} edges, {strong} above 0.1
      </figcaption>
      {error && <Fault message={error} />}
    </figure>
  );
}
