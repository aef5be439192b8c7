// From a decoded picture to depth: undoing a colour map, finding the holes and the near end, and
// checking that it fits its photo.
#pragma once

#include "depth/depth.h"
#include "depth/fit.h"

namespace rgbd {

/// `photo`, if there is one, must have the depth's shape.
Depth interpretDepth(Raster raster, const DepthHints& hints, const UprightPhoto* photo = nullptr);

/// A copy of the values, to be interpreted again for another photo.
Raster toRaster(const Depth& depth);

}  // namespace rgbd
