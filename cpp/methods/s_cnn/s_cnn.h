// He et al., "SuperCNN: A Superpixelwise Convolutional Neural Network for Salient Object
// Detection", 2015.
#pragma once

#include "methods/method.h"

namespace rgbd::s_cnn {

/// Without `multiscale`, only the finest regions are scored.
constexpr std::string_view kSteps[] = {"multiscale"};

Map detect(MethodInput& input);

}  // namespace rgbd::s_cnn
