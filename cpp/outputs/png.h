#pragma once

#include <functional>
#include <vector>

#include "rgbd/image.h"

namespace rgbd {

/// Each by its bytes to a pixel. Wide grey has the high byte first.
enum class PngColor : uint8_t { Gray = 1, WideGray = 2, Rgba = 4 };

/// Fills `row` with row `y` of the picture.
using PngRowReader = std::function<void(int y, std::span<uint8_t> row)>;

/// A PNG file. The rows are read one at a time, so the picture itself may stay where it is.
std::vector<uint8_t> encodePng(Size size, PngColor color, const PngRowReader& readRow);

}  // namespace rgbd
