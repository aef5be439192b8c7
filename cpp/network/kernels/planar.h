// The start of Deep Fusion's CNN, on data kept plane by plane. Its six channels fill XNNPACK's
// tiles badly, and there the first convolution alone would take two thirds of the time.
#pragma once

#include "network/kernels/kernel.h"

namespace rgbd {

/// Whether the layer is a 5×5 convolution to six channels that `planarConvolutionKernel` can run.
bool suitsPlanarConvolution(const Layer& layer);

/// Reads and writes planes.
Kernel planarConvolutionKernel(const Layer& layer, const Buffers& buffers);

/// A 2×2 average that reads planes and writes the channels of each pixel side by side.
Kernel planarPoolingKernel(const Layer& layer, const Buffers& buffers);

/// Reads planes and writes the channels of each pixel side by side.
Kernel interleavingKernel(const Buffers& buffers);

}  // namespace rgbd
