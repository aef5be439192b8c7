export interface ReadOptions {
  signal?: AbortSignal;
  /** Told how many bytes have arrived, and how many are expected if that is known. */
  onBytes?: (loaded: number, total: number | undefined) => void;
}

export async function download(url: URL | string, options: ReadOptions): Promise<Uint8Array> {
  const response = await fetch(url, { signal: options.signal });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);

  const { onBytes } = options;
  if (!onBytes || !response.body) return new Uint8Array(await response.arrayBuffer());

  // The stated length of a compressed response is not that of its content.
  const { headers } = response;
  const total = headers.has('content-encoding') ? 0 : Number(headers.get('content-length'));
  let loaded = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      onBytes((loaded += chunk.length), total || undefined);
      controller.enqueue(chunk);
    },
    flush() {
      if (loaded !== total) onBytes(loaded, loaded);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}
