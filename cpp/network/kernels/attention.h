#pragma once

#include "network/kernels/kernel.h"

namespace rgbd {

Kernel attentionKernel(const Layer& layer, const Buffers& buffers);

}  // namespace rgbd
