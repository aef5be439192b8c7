#pragma once

#include "base/grid.h"
#include "matting/level.h"

namespace rgbd::matting {

constexpr int kFront = 0;
constexpr int kBack = 1;

/// What the object and the background are like near each place, on a grid over the picture.
struct Sides {
  /// Each side's mean colour, as by `colorOf`.
  grid::Grid<2> colors;
  /// Each side's mean nearness, in the first lane. Empty without depth.
  grid::Grid<2> nearness;

  /// `alpha` has the level's size, and need only be roughly right.
  Sides(const Level& level, const Alpha& alpha);
};

}  // namespace rgbd::matting
