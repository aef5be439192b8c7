// onnxruntime-web, on one thread. This file runs in Node and in the browser.
import * as ort from 'onnxruntime-web';

/** A function that runs the network once. */
export async function peerNetwork(bytes, dims) {
  ort.env.wasm.numThreads = 1;
  const session = await ort.InferenceSession.create(bytes);
  const values = new Float32Array(dims.reduce((count, length) => count * length));
  for (let i = 0; i < values.length; i++) values[i] = (i % 251) / 251;
  const input = new ort.Tensor(values, dims);
  return () => session.run({ [session.inputNames[0]]: input });
}
