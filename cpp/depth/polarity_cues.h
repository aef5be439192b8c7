// What a scene's shape says about which end of its depth is near.
#pragma once

#include "rgbd/image.h"

namespace rgbd {

constexpr int kCueGridSide = 64;

/// Each runs from -1 to 1, and is positive if it takes the high values for the near ones. Only the
/// last two depend on which way is down.
struct PolarityCues {
  /// At a step in depth, the near side faces the middle of the picture.
  float facing = 0;
  /// The near side of a step is the smaller one: outlines bulge outward.
  float convexity = 0;
  /// Surfaces curve away toward a step: things are rounded.
  float rounding = 0;
  /// Along a step, the near side changes less than what lies behind it.
  float steadiness = 0;
  /// Between steps, surfaces recede toward the middle, as floors, walls and ceilings do.
  float hollowness = 0;
  /// What departs far from the overall slope stands before it.
  float relief = 0;
  /// Where one plane fills much of the picture, the rest stands before it.
  float ground = 0;
  /// A plane is linear in disparity, but not in distance. It is 0 without a true zero.
  float straightness = 0;
  /// The lower part of the picture comes nearer toward the bottom.
  float floor = 0;
  /// Below a step lies its near side: things have tops, and stand on their bottoms.
  float tops = 0;
};

/// `grid` is kCueGridSide square, with NaN for holes and at least one value. `hasTrueZero` says
/// that the values are distances or their reciprocals, with no offset.
PolarityCues measurePolarityCues(const Map& grid, bool hasTrueZero);

}  // namespace rgbd
