// Reading the depth of a sequence one way.
#pragma once

#include "video/state.h"

namespace rgbd {

/// How this depth is read on its own.
DepthReading readingOf(const Depth& depth);

/// How it is read after a frame that was read as `before`. What the caller states of it still wins.
DepthReading readingAfter(const DepthReading& before, const Depth& depth, bool isNearStated);

Depth readAs(Depth depth, const DepthReading& reading);

}  // namespace rgbd
