// Depthwise convolution. XNNPACK's kernels read each of the 25 taps through a pointer of its own,
// which WebAssembly has no registers for; sliding along a row is four times as fast.
#pragma once

#include "network/kernels/kernel.h"

namespace rgbd {

bool suitsDepthwiseConvolution(const Layer& layer, Shape input);

/// Reads and writes the channels of each pixel side by side.
Kernel depthwiseConvolutionKernel(const Layer& layer, const Buffers& buffers);

}  // namespace rgbd
