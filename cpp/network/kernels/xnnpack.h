#pragma once

#include "network/kernels/kernel.h"

namespace rgbd {

/// The layer as an XNNPACK operator, on data with the channels of each pixel side by side.
/// It may read up to a `Line` past the end of an input.
Kernel xnnpackKernel(const Layer& layer, const Buffers& buffers);

}  // namespace rgbd
