// Pictures that hold a photo and its depth side by side, or one above the other.
#pragma once

#include "decode/raster.h"

namespace rgbd {

/// If the picture is a whole file and such a pair, leaves the photo in it and returns the depth.
std::optional<Raster> takeDepthPanel(Raster& picture);

}  // namespace rgbd
