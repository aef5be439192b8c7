// A picture of which object each pixel belongs to.
#pragma once

#include <vector>

#include "base/image.h"

namespace rgbd {

/// An object's number, and its mask with the place of that mask's first pixel.
struct NumberedMask {
  int number = 0;
  int x = 0;
  int y = 0;
  Image<uint8_t> mask;
};

/// A grey PNG file of the numbers, with 0 between the objects. It has 8 bits if all numbers fit in
/// them, and else 16. The masks must lie within `size`.
std::vector<uint8_t> encodeLabelPicture(std::span<const NumberedMask> objects, Size size);

}  // namespace rgbd
