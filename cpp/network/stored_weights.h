// A layer's weights, however its file stores them: as floats, in 8 bits or in 4.
#pragma once

#include "network/safetensors.h"

namespace rgbd {

struct IntegerWeights {
  Tensor<int8_t> integers;
  /// One for each index of the first axis.
  std::vector<float> scales;
};

bool hasIntegerWeights(const Safetensors& file, const std::string& layer);

IntegerWeights readIntegerWeights(const Safetensors& file, const std::string& layer);

Tensor<float> readFloatWeights(const Safetensors& file, const std::string& layer);

}  // namespace rgbd
