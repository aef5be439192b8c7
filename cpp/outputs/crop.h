#pragma once

#include "outputs/objects.h"

namespace rgbd {

/// The largest box whose width is `aspect` times its height, placed to keep objects whole.
/// Where none fits, it keeps their heads; where there is none, it is centred.
/// Throws InvalidArgument for a focus off the map.
Box chooseCrop(const MapRows& map, double aspect, std::optional<Focus> focus = {});

/// The photo's crop of this shape, resampled to this size. It is opaque, as `resize` makes it.
Photo makeThumbnail(const Photo& photo, const MapRows& map, Size size,
                    std::optional<Focus> focus = {});

}  // namespace rgbd
