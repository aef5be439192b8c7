#pragma once

#include "depth/depth.h"

namespace rgbd {

struct Nearness {
  /// 0 at the far limit and 1 at the near one, without holes. Flat depth is 0.5 throughout.
  Map values;
  /// The distance between the limits, as a share of the larger of them.
  float relief = 0;
};

/// Scales depth between robust limits, resamples it and fills its holes.
/// Throws EmptyDepth if it has only holes.
Nearness makeNearness(const Depth& depth, Size size);

/// The lowest and highest value of the scale that the depth's own values would give it, if read
/// with this end near. Empty where no fixed scale could stand in for that, as when the depth is
/// flat.
std::optional<std::array<float, 2>> findRange(const Depth& depth, Near near);

/// Depth to look at, at its own size: 1 at the near limit, almost 0 at the far one, and 0 in holes.
Map drawDepth(const Depth& depth);

}  // namespace rgbd
