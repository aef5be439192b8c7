#pragma once

#include "depth/depth.h"
#include "outputs/objects.h"

namespace rgbd {

/// The things in the map that are apart in space, without what they stand on, by falling score.
/// Each has its shape. The depth must show the map's view, at any size.
std::vector<SalientObject> separateObjects(const MapRows& map, float threshold, const Depth& depth);

}  // namespace rgbd
