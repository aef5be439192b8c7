#include "network/read_layer.h"

#include <cmath>

#include "base/simd.h"
#include "network/kernels/integer.h"
#include "network/stored_weights.h"

namespace rgbd {
namespace {

using Json = nlohmann::json;

constexpr int kLongestAxis = 4096;
constexpr size_t kMostTokens = 1024;
/// What the right side of a product of `Octets` can hold.
constexpr int kLargestIntegerWeight = 63;
/// So that a sum of products of 8 and 7 bits fits 32.
constexpr size_t kMostIntegersInSum = 1 << 16;
/// With fewer outputs, rounding the input costs more than integers save.
constexpr int kFewestIntegerOutputs = 8;
constexpr double kMostValuesInLayer = 1 << 24;

constexpr std::pair<std::string_view, Operation> kOperations[] = {
    {"conv", Operation::Convolve},
    {"dense", Operation::Dense},
    {"sigmoid", Operation::Sigmoid},
    {"gelu", Operation::Gelu},
    {"norm", Operation::Norm},
    {"attention", Operation::Attention},
    {"average_pool", Operation::AveragePool},
    {"mean", Operation::Mean},
    {"upsample", Operation::Upsample},
    {"shuffle", Operation::Shuffle},
    {"embed", Operation::Embed},
    {"patches", Operation::Patches},
    {"add", Operation::Add},
    {"multiply", Operation::Multiply},
    {"concatenate", Operation::Concatenate},
};

void require(bool condition, const Layer& layer, const char* fault) {
  if (!condition) throw std::runtime_error("layer " + layer.name + " " + fault);
}

void requireFit(bool condition, const Layer& layer) {
  require(condition, layer, "does not fit its input");
}

void checkSize(const Layer& layer) {
  const auto [channels, height, width] = layer.shape;
  require(std::min({channels, height, width}) > 0 &&
              static_cast<double>(channels) * height * width <= kMostValuesInLayer,
          layer, "is empty or too large");
}

int readNumber(const Json& node, const char* key, int least, const Layer& layer) {
  const int number = readCount(node.at(key));
  require(number >= least && number <= kLongestAxis, layer, "has a setting out of range");
  return number;
}

/// From PyTorch's order (output, input, row, column) to XNNPACK's.
template <class Value>
std::vector<Value> inputChannelsLast(Tensor<Value> tensor) {
  const size_t inputs = tensor.shape[1];
  const size_t taps = static_cast<size_t>(tensor.shape[2]) * tensor.shape[3];
  if (inputs == 1 || taps == 1) return std::move(tensor.values);
  std::vector<Value> reordered(tensor.values.size());
  for (size_t i = 0; i < reordered.size(); ++i) {
    const size_t tap = i % taps;
    const size_t input = i / taps % inputs;
    const size_t output = i / taps / inputs;
    reordered[(output * taps + tap) * inputs + input] = tensor.values[i];
  }
  return reordered;
}

bool hasSevenBits(std::span<const int8_t> weights) {
  bool isModest = true;
  for (const int8_t weight : weights) isModest &= std::abs(weight) <= kLargestIntegerWeight;
  return isModest;
}

/// As integers if they are stored so and would run faster so, and else as floats.
void readFilters(const Safetensors& file, int inputs, Layer& layer) {
  const size_t sumLength = size_t{1} * inputs * layer.kernel * layer.kernel;
  if (hasIntegerWeights(file, layer.name) && layer.groups == 1 &&
      std::ssize(layer.bias) >= kFewestIntegerOutputs && sumLength <= kMostIntegersInSum) {
    auto [integers, scales] = readIntegerWeights(file, layer.name);
    if (hasSevenBits(integers.values)) {
      layer.integers = layOutIntegers(inputChannelsLast(std::move(integers)), scales, layer.kernel);
      return;
    }
  }
  layer.weights = inputChannelsLast(readFloatWeights(file, layer.name));
}

Shape readConvolution(const Json& node, const Safetensors& file, Shape in, Layer& layer) {
  layer.stride = readNumber(node, "stride", 1, layer);
  layer.padding = readNumber(node, "padding", 0, layer);
  layer.groups = readNumber(node, "groups", 1, layer);
  layer.relu = node.at("relu").get<bool>();
  layer.bias = file.floats(layer.name + ".bias").values;
  const std::vector<int> shape = file.stored(layer.name + ".weight").shape;

  require(shape.size() == 4, layer, "needs weights with four axes");
  const int outputs = static_cast<int>(layer.bias.size());
  layer.kernel = shape[2];
  const std::vector<int> expected{outputs, in.channels / layer.groups, layer.kernel, layer.kernel};
  requireFit(shape == expected && in.channels % layer.groups == 0 && outputs % layer.groups == 0 &&
                 layer.padding < layer.kernel &&
                 layer.kernel <= std::min(in.height, in.width) + 2 * layer.padding,
             layer);
  readFilters(file, in.channels, layer);

  const auto side = [&](int length) {
    return (length + 2 * layer.padding - layer.kernel) / layer.stride + 1;
  };
  return {outputs, side(in.height), side(in.width)};
}

Shape readDense(const Safetensors& file, Shape in, Layer& layer) {
  layer.bias = file.floats(layer.name + ".bias").values;
  const int outputs = static_cast<int>(layer.bias.size());
  const auto [integers, scales] = readIntegerWeights(file, layer.name);
  requireFit(
      integers.shape == std::vector<int>{outputs, in.channels} && in.channels <= kLongestAxis,
      layer);
  require(hasSevenBits(integers.values), layer, "has weights of more than 7 bits");
  layer.integers = layOutIntegers(integers.values, scales, 1);
  return {outputs, in.height, in.width};
}

Shape readAttention(const Json& node, Shape in, Layer& layer) {
  layer.heads = readNumber(node, "heads", 1, layer);
  requireFit(in.channels % (3 * layer.heads * simd::kLanes) == 0 && in.area() <= kMostTokens,
             layer);
  return {in.channels / 3, in.height, in.width};
}

Shape readEmbedding(const Safetensors& file, Shape in, Layer& layer) {
  const int tokens = static_cast<int>(in.area()) + 1;
  Tensor<float> positions = readFloatWeights(file, layer.name);
  requireFit(positions.shape == std::vector<int>{tokens, in.channels}, layer);
  layer.weights = std::move(positions.values);
  return {in.channels, 1, tokens};
}

Shape concatenated(const std::vector<Shape>& inputs, const Layer& layer) {
  Shape shape{0, inputs[0].height, inputs[0].width};
  for (const Shape in : inputs) {
    requireFit(in.height == shape.height && in.width == shape.width, layer);
    require(shape.channels < kMostValuesInLayer, layer, "is too large");
    shape.channels += in.channels;
  }
  return shape;
}

/// Reads the layer's settings and weights, and returns the shape of its output.
Shape readOperation(const Json& node, const Safetensors& file, const std::vector<Shape>& inputs,
                    Layer& layer) {
  const Shape in = inputs[0];
  switch (layer.operation) {
    case Operation::Convolve:
      return readConvolution(node, file, in, layer);
    case Operation::Dense:
      return readDense(file, in, layer);
    case Operation::Attention:
      return readAttention(node, in, layer);
    case Operation::Embed:
      return readEmbedding(file, in, layer);
    case Operation::Concatenate:
      return concatenated(inputs, layer);
    case Operation::Norm:
      requireFit(in.channels % simd::kLanes == 0, layer);
      return in;
    case Operation::AveragePool:
      return {in.channels, in.height / 2, in.width / 2};
    case Operation::Mean:
      return {in.channels, 1, 1};
    case Operation::Upsample:
      return {in.channels, in.height * 2, in.width * 2};
    case Operation::Shuffle:
      requireFit(in.channels % 4 == 0, layer);
      return {in.channels / 4, in.height * 2, in.width * 2};
    case Operation::Patches: {
      const auto side = static_cast<int>(std::sqrt(in.width - 1));
      requireFit(in.height == 1 && in.width == side * side + 1, layer);
      return {in.channels, side, side};
    }
    case Operation::Add:
    case Operation::Multiply:
      requireFit(inputs[1] == in || inputs[1] == Shape{in.channels, 1, 1}, layer);
      return in;
    default:
      return in;
  }
}

}  // namespace

int findLayer(const Json& name, const std::vector<Layer>& earlier) {
  const auto text = name.get<std::string>();
  const auto found = std::ranges::find(earlier, text, &Layer::name);
  if (found == earlier.end())
    throw std::runtime_error("layer " + text + " is read before it is made");
  return static_cast<int>(found - earlier.begin());
}

Layer readInput(const Json& node) {
  const auto side = [&](int axis) { return readCount(node.at("shape").at(axis)); };
  Layer layer{.name = node.at("name").get<std::string>(), .shape = {side(0), side(1), side(2)}};
  checkSize(layer);
  return layer;
}

Layer readLayer(const Json& node, const Safetensors& file, const std::vector<Layer>& earlier) {
  Layer layer{node.at("name").get<std::string>()};
  const auto* known = std::ranges::find(kOperations, node.at("op").get<std::string>(),
                                        &std::pair<std::string_view, Operation>::first);
  require(known != std::end(kOperations), layer, "has an unknown operation");
  layer.operation = known->second;

  std::vector<Shape> shapes;
  for (const Json& name : node.at("inputs")) {
    layer.inputs.push_back(findLayer(name, earlier));
    shapes.push_back(earlier[layer.inputs.back()].shape);
  }
  const bool isBinary = layer.operation == Operation::Add || layer.operation == Operation::Multiply;
  const bool takesAny = layer.operation == Operation::Concatenate && !shapes.empty();
  require(takesAny || shapes.size() == (isBinary ? 2 : 1), layer, "has the wrong number of inputs");
  layer.shape = readOperation(node, file, shapes, layer);
  checkSize(layer);
  return layer;
}

}  // namespace rgbd
