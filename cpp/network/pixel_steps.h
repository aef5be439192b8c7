// The layers that only move or scale each pixel's channels.
#pragma once

#include "network/step.h"

namespace rgbd {

Step sigmoidStep(const Layer& layer, const Buffers& buffers);
Step normStep(const Layer& layer, const Buffers& buffers);
Step embedStep(const Layer& layer, const Buffers& buffers);
Step patchesStep(const Layer& layer, const Buffers& buffers);
Step shuffleStep(const Layer& layer, const Buffers& buffers);
Step concatenateStep(const Layer& layer, const Buffers& buffers);

}  // namespace rgbd
