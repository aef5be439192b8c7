import type { Raster } from '../../built/simd128.js';
import type { Depth } from '../types.ts';

/** Any input, with all the waiting done. */
export interface Decodable {
  /** What messages call it: `photo "cat.jpg"`. */
  name: string;
  /** The upright picture, on the wasm heap and owned by the job. It may be called only once. */
  decode: () => Raster;
  /** Looks in the file's metadata for depth that is stored beside the picture. Decode that first. */
  findDepth?: () => Promise<Decodable | null> | Decodable | null;
  /** Of depth: what its file's metadata or an earlier reading says. */
  known?: Partial<Omit<Depth, 'data'>> & { holes?: number[] };
}
