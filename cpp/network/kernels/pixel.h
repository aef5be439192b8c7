// The layers that only move or scale each pixel's channels.
#pragma once

#include "network/kernels/kernel.h"

namespace rgbd {

Kernel sigmoidKernel(const Layer& layer, const Buffers& buffers);
Kernel normKernel(const Layer& layer, const Buffers& buffers);
Kernel embedKernel(const Layer& layer, const Buffers& buffers);
Kernel patchesKernel(const Layer& layer, const Buffers& buffers);
Kernel shuffleKernel(const Layer& layer, const Buffers& buffers);
Kernel concatenateKernel(const Layer& layer, const Buffers& buffers);

}  // namespace rgbd
