import { checkPixels, checkSaliency, dataClassOf, isDepth } from './arguments.ts';
import { hintsFor, prepareDepth } from './input/depth.ts';
import { withPicture } from './input/open.ts';
import { isPicture } from './input/picture-table.ts';
import { computeOn, withCore } from './runtime/core.ts';
import { snapshot } from './runtime/snapshot.ts';
import type { Depth, Picture, Pixels, Saliency } from './types.ts';

type Bytes = Uint8Array<ArrayBuffer>;

function depthToPng(depth: Depth): Promise<Bytes> {
  return withCore(async (job) => {
    const { decode, known } = await prepareDepth(job, depth, {});
    const values = job.own(job.core.openDepth(decode(), hintsFor({}, known)));
    return job.core.mapToPng(values.draw()) as Bytes;
  });
}

/**
 * The bytes of a PNG file: RGBA for pixels or a Picture's photo, and 8-bit grey for a saliency map.
 * A Depth is drawn to be looked at: near is bright, and holes are black.
 */
export async function toPng(picture: Pixels | Saliency | Depth | Picture): Promise<Bytes> {
  if (isPicture(picture)) {
    const inputs = { image: picture, isPhotoOnly: true };
    return withPicture(
      inputs,
      ({ core }, open) => core.pixelsToPng(open.picture.pixels()) as Bytes,
    );
  }
  if (isDepth(picture)) return depthToPng(snapshot(picture));
  return computeOn(picture, (core, values) => {
    if (dataClassOf(values) === 'Float32Array') {
      checkSaliency(values);
      return core.mapToPng(values) as Bytes;
    }
    checkPixels(values, 'picture');
    return core.pixelsToPng(values) as Bytes;
  });
}
