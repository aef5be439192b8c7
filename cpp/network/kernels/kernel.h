#pragma once

#include <functional>

#include "base/simd.h"
#include "network/model.h"

namespace rgbd {

/// One layer's work, bound to its buffers.
using Kernel = std::function<void()>;

/// Where a layer reads and writes: `batch` items, one after another.
struct Buffers {
  int batch = 1;
  std::vector<Shape> inputShapes;
  std::vector<const float*> inputs;
  float* output = nullptr;
};

/// A cache line. Memory made of these keeps vectors from straddling two.
struct alignas(64) Line {
  static constexpr int kFloats = 16;
  static constexpr int kVectors = kFloats / simd::kLanes;
  simd::Floats vectors[kVectors];
};

}  // namespace rgbd
