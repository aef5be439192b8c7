// The network files that the measurements load.
import { readFileSync, writeFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { toOnnx } from './onnx.mjs';

/** Wide 1×1 convolutions that stay in cache: XNNPACK's matrix kernel at its best. */
function peakWeights() {
  const widths = [5, ...Array(32).fill(192), 1];
  const header = {};
  let size = 0;
  const layers = widths.slice(1).map((outputs, i) => {
    for (const [part, shape] of Object.entries({
      weight: [outputs, widths[i], 1, 1],
      bias: [outputs],
    })) {
      const end = size + 4 * shape.reduce((count, length) => count * length);
      header[`${i}.${part}`] = { dtype: 'F32', shape, data_offsets: [size, (size = end)] };
    }
    const inputs = [i === 0 ? 'input' : `${i - 1}`];
    return { name: `${i}`, op: 'conv', inputs, stride: 1, padding: 0, groups: 1, relu: true };
  });
  const inputs = [{ name: 'input', shape: [5, 16, 16] }];
  const graphs = JSON.stringify({ forward: { inputs, layers, outputs: [layers.at(-1).name] } });
  const data = Buffer.from(new Float32Array(size / 4).fill(1 / 192).buffer);
  header.__metadata__ = {
    format: 'rgbd-saliency',
    format_version: '2',
    method: 'pixel-fusion',
    graphs,
    crc32: String(crc32(data, crc32(graphs))),
  };
  const text = Buffer.from(JSON.stringify(header));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(text.length)).buffer), text, data]);
}

/** Returns each network's input shape and multiply-adds. */
export function writeNetworks(folder) {
  const peak = peakWeights();
  writeFileSync(`${folder}/peak.safetensors`, peak);
  const networks = { peak: toOnnx(peak, 1) };
  for (const [name, batch] of Object.entries({ 'pixel-fusion': 1, 'deep-fusion': 1024 })) {
    networks[name] = toOnnx(readFileSync(`weights/${name}.safetensors`), batch);
    writeFileSync(`${folder}/${name}.onnx`, networks[name].bytes);
  }
  return networks;
}
