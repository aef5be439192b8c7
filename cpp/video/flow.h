#pragma once

#include "rgbd/image.h"

namespace rgbd {

/// For each pixel of a frame, how far away it was in the frame before.
struct Flow {
  Map x, y;
};

/// Both frames have one size, with no side under 8, and grey levels from 0 to 255.
Flow findFlow(const Map& now, const Map& before);

}  // namespace rgbd
