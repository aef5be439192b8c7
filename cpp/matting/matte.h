// From a saliency map to true alpha, coarse to fine. One network mends the map at a small fixed
// size. Another redraws the contour each time that the size is doubled, up to the photo's.
#pragma once

#include "matting/sides.h"
#include "network/network.h"

namespace rgbd::matting {

/// The maps that a matte starts from have this size, whatever the photo's shape.
constexpr Size kCoarseSize{288, 288};

struct Matte {
  /// Of the photo's size.
  Alpha alpha;
  /// As in `Sides`.
  grid::Grid<2> colors;
};

/// The matte of what is above one half in `rough`. It stays out of `others`, unless that is empty.
/// `depth` may be null. Throws InvalidWeights unless the network has the edges graphs.
Matte findMatte(const Photo& photo, const Depth* depth, const Map& rough, const Map& others,
                Network& edges);

}  // namespace rgbd::matting
