#pragma once

#include "network/network.h"
#include "outputs/framing.h"
#include "outputs/map_rows.h"

namespace rgbd {

/// The picture's photo without its background. Alpha is straight, and clear pixels are all zeros.
/// `edges` is the network of weights/edges.safetensors. `depth` may be null.
Photo cutOut(Picture&& picture, const Depth* depth, const MapRows& map, Network& edges,
             const CutoutOptions& options);

}  // namespace rgbd
