// Wang et al., "Deep Networks for Saliency Detection via Local Estimation and Global Search", 2015.
#pragma once

#include "methods/method.h"

namespace rgbd::legs {

/// Without both, the local map is left.
constexpr std::string_view kSteps[] = {"refinement", "globalSearch"};

/// The patch network's map, at the scene's size.
Map estimateLocally(Network& network, const Scene& scene);

Map detect(MethodInput& input);

}  // namespace rgbd::legs
