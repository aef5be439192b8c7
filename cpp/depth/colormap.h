// Depth that was drawn with a colour map.
#pragma once

#include <string_view>

#include "decode/raster.h"

namespace rgbd {

struct Coloring {
  std::string_view name;
  /// Evenly spaced colours from position 0 to 1, as 0xRRGGBB. Straight lines join them.
  std::span<const uint32_t> stops;
};

std::span<const Coloring> colorMaps();

/// The colour map that these pixels were drawn with, or null.
const Coloring* findColorMap(const Photo& sample);

/// Each pixel's position on the map, from 0 to 1. Black, white and transparent pixels that are
/// not on the map are NaN.
Map invertColoring(const Photo& picture, const Coloring& coloring);

}  // namespace rgbd
