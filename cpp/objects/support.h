// The table, floor, mat or wall that things stand on or before.
#pragma once

#include "base/components.h"
#include "objects/plane.h"
#include "objects/surface.h"

namespace rgbd {

struct Support {
  Plane plane;
  /// The distance from the camera to the plane, where an inverse of 1 is 1 away.
  float clearance = 1;
  /// The deviation of its cells' inverse distances.
  float roughness = 0;

  /// How far above the plane a point is, in the unit of `clearance`.
  float heightOf(int x, int y, float inverse) const {
    return clearance * (1 - plane.at(x, y) / inverse);
  }

  /// Each cell's height, in steps of the least that can be told from the plane.
  Map levelsOf(const Surface& surface) const;
};

/// The largest plane around what is salient that little lies behind, if there is one.
std::optional<Support> findSupport(const Surface& surface, const Cells& salient);

}  // namespace rgbd
