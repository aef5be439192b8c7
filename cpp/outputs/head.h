#pragma once

#include <optional>

#include "outputs/objects.h"

namespace rgbd {

/// Where a face would be, judged from the outline alone.
struct Head {
  double x, y;
  double width;
};

/// The rounded part on top of an object. A car or a bench, whose top is flat and wide, has none;
/// nor has a sail.
/// `map` may be a reduced copy of the map of `size` that the object was found in.
std::optional<Head> findHead(const Map& map, Size size, const SalientObject& object);

}  // namespace rgbd
