// A network as a weights file describes it: a safetensors file whose metadata holds the graphs.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "network/integer_product.h"
#include "rgbd/image.h"

namespace rgbd {

struct Shape {
  int channels = 0;
  int height = 0;
  int width = 0;

  size_t area() const { return static_cast<size_t>(height) * width; }
  size_t count() const { return channels * area(); }
  bool operator==(const Shape&) const = default;
};

/// docs/training.md says what each does.
enum class Operation : uint8_t {
  Input,
  Convolve,
  Dense,
  Sigmoid,
  Gelu,
  Norm,
  Attention,
  AveragePool,
  Mean,
  Upsample,
  Shuffle,
  Embed,
  Patches,
  Add,
  Multiply,
  Concatenate,
};

struct Layer {
  std::string name;
  Operation operation = Operation::Input;
  /// Earlier layers, by index.
  std::vector<int> inputs;
  /// Of its output.
  Shape shape;

  int kernel = 1;
  int stride = 1;
  int padding = 0;
  int groups = 1;
  int heads = 1;
  bool relu = false;
  /// Ordered by output channel, row, column, input channel.
  std::vector<float> weights;
  /// A layer that runs in integers has these instead.
  integer::Matrix<integer::Octets> integers;
  std::vector<float> bias;
};

struct LayerGraph {
  /// The inputs come first, and each layer after those that it reads.
  std::vector<Layer> layers;
  int inputCount = 0;
  /// Layers, by index.
  std::vector<int> outputs;

  Shape inputShape(int input = 0) const { return layers[input].shape; }
  Shape outputShape(int output = 0) const { return layers[outputs[output]].shape; }
};

struct Model {
  /// What the network was trained for, such as "deep-fusion".
  std::string method;
  std::map<std::string, LayerGraph, std::less<>> graphs;
};

/// Throws InvalidWeights unless the file is whole and its layers fit together.
Model parseModel(Bytes file);

}  // namespace rgbd
