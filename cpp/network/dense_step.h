#pragma once

#include "network/step.h"

namespace rgbd {

/// Rounds each pixel's channels to 8 bits, and multiplies in integers.
Step denseStep(const Layer& layer, const Buffers& buffers);

}  // namespace rgbd
