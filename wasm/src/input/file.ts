// Any file, made ready to decode without waiting.
import type { Job } from '../runtime/core.ts';
import { discard } from '../runtime/snapshot.ts';
import { describeSource, readSource } from '../runtime/source.ts';
import type { Source } from '../types.ts';
import { isCodecFormat, prepareCodec } from './codec.ts';
import type { Decodable } from './decodable.ts';
import { findDepthInJpeg } from './embedded.ts';
import { prepareHeic } from './heic.ts';

export async function prepareFile(
  job: Job,
  source: Source,
  role: string,
  { signal }: { signal?: AbortSignal },
): Promise<Decodable> {
  const { core, own } = job;
  const name = describeSource(source, role);
  const bytes = await readSource(source, role, { signal });
  const format = core.identify(bytes, name);
  if (format === 'heic') return prepareHeic(job, bytes, name);
  if (isCodecFormat(format)) return prepareCodec(job, format, bytes, name);
  return {
    name,
    decode() {
      const raster = own(core.rasterFromFile(bytes, name, 0));
      discard(bytes);
      return raster;
    },
    findDepth: format === 'jpeg' ? () => findDepthInJpeg(job, bytes, name) : undefined,
  };
}
