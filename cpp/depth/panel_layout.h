// Where two pictures of one size lie in a larger one, among margins, a gap and caption bands.
#pragma once

#include <array>

#include "decode/raster.h"

namespace rgbd {

enum class Arrangement : uint8_t { SideBySide, TopAndBottom };

/// The two panels, if a gap or a straight seam parts them in the middle.
std::optional<std::array<Box, 2>> findPanels(const Photo& picture, Arrangement arrangement);

}  // namespace rgbd
