// From a decoded picture to depth: undoing a colour map, finding the holes and the near end, and
// checking that it fits its photo.
#pragma once

#include <vector>

#include "depth/depth.h"
#include "depth/fit.h"

namespace rgbd {

/// What the caller knows. Each overrides what the file or the scene suggests.
struct DepthHints {
  std::optional<Near> near;
  std::optional<std::vector<float>> holes;
  std::optional<std::array<float, 2>> range;
};

/// `photo`, if there is one, must have the depth's shape.
Depth interpretDepth(Raster raster, const DepthHints& hints, const UprightPhoto* photo = nullptr);

}  // namespace rgbd
