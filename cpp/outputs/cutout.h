#pragma once

#include "network/network.h"
#include "outputs/framing.h"
#include "outputs/objects.h"

namespace rgbd {

/// One object of a map. The mask has the size of its box, and is 255 on the object.
struct ChosenObject {
  int left, top;
  Image<uint8_t> mask;
};

struct CutoutOptions {
  /// It may be null.
  const Depth* depth = nullptr;
  /// Without this, all that stands out is kept.
  std::optional<ChosenObject> object;
  Framing framing;
};

/// The picture's photo without its background. Alpha is straight, and clear pixels are all zeros.
/// `edges` is the network of weights/edges.safetensors.
Photo cutOut(Picture&& picture, const MapRows& map, Network& edges, const CutoutOptions& options);

}  // namespace rgbd
