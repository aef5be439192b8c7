// The package's own files: where they are, and how a failure to load one is reported.
import { messageOf, SaliencyError } from '../error.ts';
import type { Source } from '../types.ts';
import { describeSource, readSource } from './source.ts';

// Bundlers find and copy a file only if its address is spelled out in this form.
const bundled = {
  'simd128.wasm': () => new URL('../../built/simd128.wasm', import.meta.url),
  'relaxed.wasm': () => new URL('../../built/relaxed.wasm', import.meta.url),
  'webp.wasm': () => new URL('../../built/webp.wasm', import.meta.url),
  'tiff.wasm': () => new URL('../../built/tiff.wasm', import.meta.url),
  'exr.wasm': () => new URL('../../built/exr.wasm', import.meta.url),
  'avif.wasm': () => new URL('../../built/avif.wasm', import.meta.url),
  'jpeg_encoder.wasm': () => new URL('../../built/jpeg_encoder.wasm', import.meta.url),
  'webp_encoder.wasm': () => new URL('../../built/webp_encoder.wasm', import.meta.url),
  'pixel-fusion.safetensors': () =>
    new URL('../../../weights/pixel-fusion.safetensors', import.meta.url),
  'edges.safetensors': () => new URL('../../../weights/edges.safetensors', import.meta.url),
  'semantic-fusion.safetensors': () =>
    new URL('../../../weights/semantic-fusion.safetensors', import.meta.url),
  'dinov2-small.safetensors': () =>
    new URL('../../../weights/dinov2-small.safetensors', import.meta.url),
  'deep-fusion.safetensors': () =>
    new URL('../../../weights/deep-fusion.safetensors', import.meta.url),
  's-cnn.safetensors': () => new URL('../../../weights/s-cnn.safetensors', import.meta.url),
  'legs.safetensors': () => new URL('../../../weights/legs.safetensors', import.meta.url),
  'crf-fundamental.safetensors': () =>
    new URL('../../../weights/crf-fundamental.safetensors', import.meta.url),
  'crf-sophisticated.safetensors': () =>
    new URL('../../../weights/crf-sophisticated.safetensors', import.meta.url),
  'cnn-fundamental.safetensors': () =>
    new URL('../../../weights/cnn-fundamental.safetensors', import.meta.url),
  'cnn-sophisticated.safetensors': () =>
    new URL('../../../weights/cnn-sophisticated.safetensors', import.meta.url),
};

/** The names of the files that the package loads. */
export type AssetName = keyof typeof bundled;

export const assetNames = Object.keys(bundled) as AssetName[];

/** How far one of the package's files has loaded, in bytes. */
export interface LoadProgress {
  file: AssetName;
  loaded: number;
  /** If the server does not say, it is missing until the file has arrived. */
  total?: number;
}

/** Where the package's files come from. */
export interface AssetOptions {
  /** A folder that holds the files under their own names. */
  baseUrl?: URL | string;
  /** The place or the bytes of single files. These win over `baseUrl`. */
  files?: Partial<Record<AssetName, Source>>;
  /** Called as files load, now and later. */
  onProgress?: (progress: LoadProgress) => void;
}

let settings: AssetOptions = {};

export function configureAssets(options: AssetOptions): void {
  settings = { ...settings, ...options };
}

function locate(file: AssetName): Source {
  const { baseUrl, files } = settings;
  if (files?.[file]) return files[file];
  if (baseUrl === undefined) return bundled[file]();
  const address = String(baseUrl).replace(/\/?$/, `/${file}`);
  return typeof baseUrl === 'string' ? address : new URL(address);
}

function startsLikeMarkup(bytes: Uint8Array): boolean {
  return /^\s*<(!doctype|html|\?xml|head|body)/i.test(
    new TextDecoder().decode(bytes.subarray(0, 64)),
  );
}

/** Reads one of the package's files and hands it to `open`. A failure of either names the file. */
export async function loadAsset<T>(
  file: AssetName,
  open: (bytes: Uint8Array) => T | Promise<T>,
): Promise<T> {
  const source = locate(file);
  const failure = (reason: string, cause?: unknown): SaliencyError =>
    new SaliencyError(
      'load-failed',
      `${reason} Serve the whole of ${file} there, or say where it is with init({ baseUrl }).`,
      { cause },
    );
  const onBytes = (loaded: number, total?: number): void =>
    settings.onProgress?.({ file, loaded, total });
  const bytes = await readSource(source, 'file', settings.onProgress ? { onBytes } : {}).catch(
    (cause: unknown) => Promise.reject(failure(messageOf(cause), cause)),
  );

  const name = describeSource(source, 'file');
  if (startsLikeMarkup(bytes)) throw failure(`The ${name} came back as an HTML page.`);
  try {
    return await open(bytes);
  } catch (cause) {
    if (cause instanceof SaliencyError && cause.code === 'out-of-memory') throw cause;
    const reason = `may be cut short: its ${bytes.length} bytes do not load (${messageOf(cause)})`;
    throw failure(`The ${name} ${reason}.`, cause);
  }
}
