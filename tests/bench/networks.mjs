// The network files that the measurements load.
import { readFileSync, writeFileSync } from 'node:fs';
import { toOnnx } from './onnx.mjs';

/** Returns each network's input shape. */
export function writeNetworks(folder) {
  const networks = {};
  for (const [name, batch] of Object.entries({ 'pixel-fusion': 1, 'deep-fusion': 1024 })) {
    networks[name] = toOnnx(readFileSync(`weights/${name}.safetensors`), batch);
    writeFileSync(`${folder}/${name}.onnx`, networks[name].bytes);
  }
  return networks;
}
