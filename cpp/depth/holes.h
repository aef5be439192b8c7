#pragma once

#include "rgbd/image.h"

namespace rgbd {

/// Grows the known pixels into the holes, ring by ring, which keeps the steps in depth sharp.
void fillHoles(Map& map);

}  // namespace rgbd
