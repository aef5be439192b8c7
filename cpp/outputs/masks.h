// Objects, drawn.
#pragma once

#include "rgbd/types.h"

namespace rgbd {

/// The object's box, with 255 on its shape and 0 elsewhere.
Image<uint8_t> drawMask(const SalientObject& object);

/// Throws SizeMismatch unless the mask lies within a map of this size.
void expectWithin(const ObjectMask& object, Size map);

/// A grey PNG file of each pixel's id, with 0 between the objects. It has 8 bits if all ids fit in
/// them, and else 16.
std::vector<uint8_t> encodeLabelPicture(std::span<const ObjectMask> objects, Size size);

}  // namespace rgbd
