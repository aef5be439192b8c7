#pragma once

#include <array>
#include <optional>

#include "base/image.h"
#include "decode/format.h"

namespace rgbd {

/// Which values are nearer the camera.
enum class Near : uint8_t { Low, High };

struct Depth {
  /// The stored values, unscaled. Holes are NaN. Where low is near, a backdrop may be +Infinity.
  Map values;
  Near near = Near::Low;
  bool nearGuessed = false;
  Format format;
  int bitDepth = 32;
  /// The lowest and highest value of a fixed scale, to use instead of this frame's own.
  std::optional<std::array<float, 2>> range;
};

}  // namespace rgbd
