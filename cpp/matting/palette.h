#pragma once

#include <vector>

#include "base/color.h"
#include "matting/level.h"

namespace rgbd::matting {

/// Which side each colour belongs to, in the picture as a whole. Unlike a side's mean colour, this
/// holds on a background of many colours, and in a gap that is far from any other background.
class Palette {
 public:
  /// `alpha` has the photo's size, and need only be roughly right.
  Palette(const Photo& photo, const Alpha& alpha);

  /// For four pixels: from −1, found only in the background, to 1, only in the object.
  simd::Floats sideOf(simd::Ints pixels) const {
    const simd::Ints bins = binOf(pixels);
    return simd::Floats{sides_[bins[0]], sides_[bins[1]], sides_[bins[2]], sides_[bins[3]]};
  }

 private:
  /// The top five bits of each channel.
  template <class Pixels>
  static Pixels binOf(Pixels pixels) {
    return (pixels >> 3 & 0x1F) | (pixels >> 6 & 0x3E0) | (pixels >> 9 & 0x7C00);
  }

  std::vector<float> sides_;
};

}  // namespace rgbd::matting
