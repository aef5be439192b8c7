#pragma once

#include "depth/depth.h"

namespace rgbd::matting {

/// From 0, clear, to 255, solid.
using Alpha = Image<uint8_t>;

/// The photo and its depth at one of the sizes at which edges are found.
struct Level {
  const Photo& color;
  /// The grey against which its transparent pixels are seen.
  uint8_t backdrop;
  /// Empty if depth is missing, or of no use at this size.
  Map nearness;
  /// From 0 to 1: how far the steps in `nearness` are sharp, and lie on the photo's edges.
  float trust = 0;

  /// The photo must outlive this. `depth` may be null, and may have any size.
  Level(const Photo& photo, uint8_t backdrop, const Depth* depth);

  Size size() const { return color.size(); }
  bool hasDepth() const { return !nearness.empty(); }
};

}  // namespace rgbd::matting
