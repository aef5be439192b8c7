// The front door of `objects`: what stands out in a map, where it is, and which it was before.
#pragma once

#include "outputs/objects.h"
#include "video/state.h"

namespace rgbd {

/// The objects by falling score. `depth` may be null. It is read as it was in `detection`, which
/// made the map. Throws SizeMismatch if it has another shape than the map, and InvalidArgument for
/// a camera with depth that is not distance.
std::vector<SalientObject> listObjects(const MapRows& map, const Depth* depth,
                                       const ObjectOptions& options,
                                       const Previous& detection = {});

}  // namespace rgbd
