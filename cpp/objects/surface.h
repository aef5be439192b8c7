// Depth of any kind as one surface in space, on a grid of about 320×240 cells.
#pragma once

#include <cmath>

#include "depth/depth.h"

namespace rgbd {

/// Whether the values are distances in some unit, and not disparity or shades on an unknown scale.
bool holdsDistances(const Depth& depth);

/// Neighbouring cells whose distances differ by more than this share lie across a step.
constexpr float kStep = 0.014f;

struct Surface {
  explicit Surface(const Depth& depth);

  Size size() const { return inverse.size(); }
  /// What `inverse` would be for a stored value.
  float inverseOf(float value) const;
  /// The most by which neighbours on one thing differ, at this value of `inverse`.
  float stepAt(float level) const { return kStep * level + 4 * noise; }

  /// The depth's pixels along a cell's side.
  int cellSide = 1;
  /// One over the distance, in which a plane is linear and a sensor's noise is even. The median is
  /// about 1, and holes are NaN.
  Map inverse;
  /// The deviation of `inverse` on a flat thing.
  float noise = 0;
  /// In cells. It is a usual lens's, since only rough angles are needed.
  float focalLength = 1;
  /// How far away an `inverse` of 1 is. Empty unless the depth holds distances.
  std::optional<float> metres;

 private:
  Near near_;
  float offset_ = 0;
  float scale_ = 1;
};

}  // namespace rgbd
