// DINOv2 (Oquab et al., 2023) says what things are, pixel-fusion's layers say where they end, and
// one of two small heads joins them: one for what stands out, and one for what the user chose.
#pragma once

#include "methods/method.h"

namespace rgbd::semantic_fusion {

Map detect(MethodInput& input);

float confidence(MethodInput& input, const Map& map);

}  // namespace rgbd::semantic_fusion
