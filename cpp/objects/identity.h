#pragma once

#include "objects/list.h"

namespace rgbd {

/// Each object takes the id of the previous one that it is most like in place, size and distance.
/// The others count on from the highest previous id.
void giveIds(std::span<ListedObject> objects, std::span<const ListedObject> previous);

}  // namespace rgbd
