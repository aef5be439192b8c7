// Our weights as ONNX models, so that onnxruntime-web runs exactly the same networks.
import proto from 'onnx-proto';

const { ModelProto, TensorProto, AttributeProto } = proto.onnx;
const { FLOAT } = TensorProto.DataType;
const { INT, INTS, STRING } = AttributeProto.AttributeType;

function fromHalf(bits) {
  const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
  return (bits >> 15 ? -1 : 1) * (exponent ? 1 + fraction : 2 * fraction) * 2 ** (exponent - 15);
}

function parseWeights(file) {
  const bytes = new Uint8Array(file);
  const start = 8 + new DataView(bytes.buffer).getUint32(0, true);
  const header = JSON.parse(new TextDecoder().decode(bytes.subarray(8, start)));
  const valuesOf = (name) => {
    const { dtype, shape, data_offsets: offsets } = header[name];
    const { buffer } = bytes.slice(start + offsets[0], start + offsets[1]);
    if (dtype === 'F16') return Float32Array.from(new Uint16Array(buffer), fromHalf);
    if (dtype === 'F32') return new Float32Array(buffer);
    const scales = valuesOf(name.replace(/weight$/, 'scale'));
    const rowLength = buffer.byteLength / shape[0];
    return Float32Array.from(
      new Int8Array(buffer),
      (v, i) => v * scales[Math.floor(i / rowLength)],
    );
  };
  const tensor = (name) => {
    const rawData = new Uint8Array(valuesOf(name).buffer);
    return { name, dims: header[name].shape, dataType: FLOAT, rawData };
  };
  const { inputs, layers } = JSON.parse(header.__metadata__.graphs).forward;
  return { input: inputs[0], layers, tensor };
}

function attribute([name, value]) {
  if (typeof value === 'string') return { name, type: STRING, s: new TextEncoder().encode(value) };
  return Array.isArray(value) ? { name, type: INTS, ints: value } : { name, type: INT, i: value };
}

/** The model's bytes, and the shape of its input. */
export function toOnnx(file, batch) {
  const { input, layers, tensor } = parseWeights(file);
  const node = [];
  const initializer = [{ name: 'twice', dims: [4], dataType: FLOAT, floatData: [1, 1, 2, 2] }];
  const add = (opType, inputs, output, attributes = {}) => {
    node.push({
      opType,
      input: inputs,
      output: [output],
      attribute: Object.entries(attributes).map(attribute),
    });
  };
  const sides = { [input.name]: input.shape[1] };

  const addConvolution = ({ name, inputs, stride, padding, groups, relu }) => {
    const [weight, bias] = [tensor(`${name}.weight`), tensor(`${name}.bias`)];
    const [outputs, channels, kernel] = weight.dims;
    const linear = relu ? `${name}.linear` : name;
    sides[name] = Math.floor((sides[inputs[0]] + 2 * padding - kernel) / stride) + 1;
    initializer.push(weight, bias);
    if (batch > 1 && sides[name] === 1) {
      // A dense layer, in the form that PyTorch exports and onnxruntime runs fastest.
      weight.dims = [outputs, channels * kernel * kernel];
      add('Flatten', inputs, `${name}.flat`);
      add('Gemm', [`${name}.flat`, weight.name, bias.name], linear, { transB: 1 });
    } else {
      const attributes = { strides: [stride, stride], pads: Array(4).fill(padding), group: groups };
      add('Conv', [...inputs, weight.name, bias.name], linear, attributes);
    }
    if (relu) add('Relu', [linear], name);
  };

  for (const layer of layers) {
    const { name, op, inputs } = layer;
    const side = sides[inputs[0]];
    sides[name] = { average_pool: side / 2, upsample: side * 2, mean: 1 }[op] ?? side;
    if (op === 'conv') addConvolution(layer);
    else if (op === 'average_pool')
      add('AveragePool', inputs, name, { kernel_shape: [2, 2], strides: [2, 2] });
    else if (op === 'upsample') add('Resize', [...inputs, '', 'twice'], name, { mode: 'linear' });
    else
      add(
        { sigmoid: 'Sigmoid', mean: 'GlobalAveragePool', add: 'Add', multiply: 'Mul' }[op],
        inputs,
        name,
      );
  }

  const dims = [batch, ...input.shape];
  const shape = { dim: dims.map((dimValue) => ({ dimValue })) };
  const graph = {
    name: 'network',
    node,
    initializer: initializer.filter(({ name }) => node.some((n) => n.input.includes(name))),
    input: [{ name: input.name, type: { tensorType: { elemType: FLOAT, shape } } }],
    output: [{ name: layers.at(-1).name, type: { tensorType: { elemType: FLOAT } } }],
  };
  const model = { irVersion: 7, opsetImport: [{ version: 13 }], graph };
  return { bytes: ModelProto.encode(model).finish(), dims };
}
