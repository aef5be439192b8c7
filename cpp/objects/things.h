#pragma once

#include "base/components.h"
#include "objects/surface.h"

namespace rgbd {

/// The label of salient cells that were left out.
constexpr int kSupport = -1;

struct Things {
  Labels labels;
  /// The highest label. Some may be unused.
  int count = 0;
  /// The cells of things that the map missed, as when it chose their support.
  Cells added;
};

Things findThings(const Surface& surface, const Cells& salient);

}  // namespace rgbd
