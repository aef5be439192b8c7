// The filters of MB+, which work on 8-bit levels.
#pragma once

#include "rgbd/image.h"

namespace rgbd::mb_plus {

using Levels = Image<uint8_t>;

/// The median of each 5×5 square, with the edge repeated.
Levels median(const Levels& levels);

/// For each pixel, about the least that the levels span on any path to the picture's edge, found
/// in three raster passes.
Levels barrierDistance(const Levels& levels);

/// Levels the peaks that a square of this side does not fit into, and leaves all else as it is.
Levels openByReconstruction(const Levels& levels, int side);

/// The same for pits.
Levels closeByReconstruction(Levels levels, int side);

}  // namespace rgbd::mb_plus
