#pragma once

#include "network/step.h"

namespace rgbd {

Step attentionStep(const Layer& layer, const Buffers& buffers);

}  // namespace rgbd
