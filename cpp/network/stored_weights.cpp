#include "network/stored_weights.h"

#include <array>
#include <cmath>

namespace rgbd {
namespace {

constexpr int kGroup = 32;
constexpr int kLargestStep = 255;
constexpr std::array<int, 16> kLevels{-63, -50, -40, -31, -23, -16, -9, -3,
                                      3,   9,   16,  23,  31,  40,  50, 63};

/// Each group of weights has a step, which scales the sixteen levels that its codes choose from.
Tensor<int8_t> expandNibbles(const StoredTensor& codes, const StoredTensor& steps,
                             const std::string& layer) {
  if (codes.type != "U8" || steps.type != "U8" || codes.shape.size() != 2 ||
      codes.bytes.size() != steps.bytes.size() * kGroup / 2) {
    throw std::runtime_error(layer + " does not have a step for each 32 weights");
  }
  std::array<std::array<int8_t, kLevels.size()>, kLargestStep + 1> scaled{};
  for (int step = 0; step <= kLargestStep; ++step) {
    std::ranges::transform(kLevels, scaled[step].begin(), [step](int level) {
      return static_cast<int8_t>(std::lround(static_cast<double>(level) * step / kLargestStep));
    });
  }

  Tensor<int8_t> tensor{{codes.shape[0], 2 * codes.shape[1]},
                        std::vector<int8_t>(2 * codes.bytes.size())};
  int8_t* weight = tensor.values.data();
  const uint8_t* pair = codes.bytes.data();
  for (const uint8_t step : steps.bytes) {
    for (int i = 0; i < kGroup / 2; ++i, ++pair) {
      *weight++ = scaled[step][*pair & 15];
      *weight++ = scaled[step][*pair >> 4];
    }
  }
  return tensor;
}

}  // namespace

bool hasIntegerWeights(const Safetensors& file, const std::string& layer) {
  return file.has(layer + ".scale");
}

IntegerWeights readIntegerWeights(const Safetensors& file, const std::string& layer) {
  const StoredTensor stored = file.stored(layer + ".weight");
  IntegerWeights weights{{}, file.floats(layer + ".scale").values};
  if (file.has(layer + ".steps")) {
    weights.integers = expandNibbles(stored, file.stored(layer + ".steps"), layer);
  } else if (stored.type == "I8") {
    weights.integers = {stored.shape, {stored.bytes.begin(), stored.bytes.end()}};
  }
  const std::vector<int>& shape = weights.integers.shape;
  if (shape.empty() || static_cast<size_t>(shape[0]) != weights.scales.size()) {
    throw std::runtime_error(layer + " does not have integer weights with a scale for each row");
  }
  return weights;
}

Tensor<float> readFloatWeights(const Safetensors& file, const std::string& layer) {
  if (!hasIntegerWeights(file, layer)) return file.floats(layer + ".weight");
  const auto [integers, scales] = readIntegerWeights(file, layer);
  Tensor<float> tensor{integers.shape, {integers.values.begin(), integers.values.end()}};
  const size_t rowLength = tensor.values.size() / scales.size();
  for (size_t row = 0; row < scales.size(); ++row) {
    for (size_t i = 0; i < rowLength; ++i) tensor.values[row * rowLength + i] *= scales[row];
  }
  return tensor;
}

}  // namespace rgbd
