#pragma once

#include "rgbd/types.h"

namespace rgbd {

/// Each object takes the id of the previous one that it is most like in place, size and distance.
/// The others count on from the highest previous id.
void giveIds(std::span<SalientObject> objects, std::span<const SalientObject> previous);

}  // namespace rgbd
