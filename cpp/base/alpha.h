// Pixels that are partly transparent. resize.cpp has the code.
#pragma once

#include <array>

#include "base/color.h"

namespace rgbd {

/// As `resize`, but what is transparent stays so, and lends no colour to what is not.
Photo resizeWithAlpha(const Photo& photo, Size size);

/// The opaque colour of a pixel that lies over another.
Rgba over(Rgba pixel, Rgba backdrop);

/// Four pixels as `resize` sees them.
inline simd::Ints seenAgainst(uint8_t backdrop, simd::Ints pixels) {
  if (simd::commonBits(pixels) >> 24 == -1) return pixels;
  auto seen = std::bit_cast<std::array<Rgba, simd::kLanes>>(pixels);
  for (Rgba& pixel : seen) pixel = over(pixel, {backdrop, backdrop, backdrop, 255});
  return std::bit_cast<simd::Ints>(seen);
}

}  // namespace rgbd
