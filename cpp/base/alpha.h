// Pixels that are partly transparent. resize.cpp has the code.
#pragma once

#include "base/image.h"

namespace rgbd {

/// As `resize`, but what is transparent stays so, and lends no colour to what is not.
Photo resizeWithAlpha(const Photo& photo, Size size);

/// The opaque colour of a pixel that lies over another.
Rgba over(Rgba pixel, Rgba backdrop);

/// A pixel as `resize` sees it.
inline Rgba seenAgainst(uint8_t backdrop, Rgba pixel) {
  return pixel.a == 255 ? pixel : over(pixel, {backdrop, backdrop, backdrop, 255});
}

}  // namespace rgbd
