// The evidence that `guessRoles` goes by, for a picture that is already open.
#pragma once

#include "picture/picture.h"

namespace rgbd::explain {

struct Pairing {
  /// The photo's colours rule out that it is depth or a mask.
  bool isPhoto = false;
  /// How much better than by chance the photo's edges follow the depth's. 0 without depth.
  float agreement = 0;
  /// They clearly agree, and the depth is no mask, stencil or grey copy of the photo.
  bool isItsDepth = false;
};

Pairing describePair(const Picture& picture);

}  // namespace rgbd::explain
