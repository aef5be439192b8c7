#pragma once

#include <cstdint>

namespace rgbd {

/// sRGB with straight alpha.
struct Rgba {
  uint8_t r, g, b, a;
  bool operator==(const Rgba&) const = default;
};

/// The opaque colour of a pixel that lies over an opaque one.
constexpr Rgba over(Rgba pixel, Rgba backdrop) {
  const auto blend = [alpha = unsigned{pixel.a}](unsigned front, unsigned back) {
    return static_cast<uint8_t>((front * alpha + back * (255 - alpha) + 127) / 255);
  };
  return {blend(pixel.r, backdrop.r), blend(pixel.g, backdrop.g), blend(pixel.b, backdrop.b), 255};
}

}  // namespace rgbd
