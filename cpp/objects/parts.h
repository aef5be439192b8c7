// Cutting what is salient into parts that each bulge toward the camera.
#pragma once

#include "base/components.h"
#include "objects/surface.h"

namespace rgbd {

struct Parts {
  /// From 1. Cells that belong to nothing are 0.
  Labels labels;
  int count = 0;
  /// For each cell of a part, the nearest cell of its core, where depth can be trusted.
  Image<int32_t> anchors;
};

/// `chosen` has a `Standing` for each cell. All but `kNothing` get a part.
Parts cutIntoParts(const Surface& surface, const Cells& chosen);

/// Grows the parts over the chosen cells that have none. A patch that none reaches becomes a part.
void fillIn(const Surface& surface, const Cells& chosen, Parts& parts);

}  // namespace rgbd
