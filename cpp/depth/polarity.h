#pragma once

#include "depth/depth.h"

namespace rgbd {

/// Guesses from the values, the format and the scene's shape. `depth` has its holes marked.
Near guessNear(const Depth& depth);

}  // namespace rgbd
