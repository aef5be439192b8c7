// A pixel as a vector, and back.
#pragma once

#include <array>

#include "base/simd.h"
#include "rgbd/image.h"

namespace rgbd {

/// Red, green and blue from 0 to 255, and 1. Sums of these carry their own weight.
inline simd::Floats colorOf(Rgba pixel) {
  using FourOctets = uint8_t __attribute__((vector_size(4)));
  const uint32_t word = (std::bit_cast<uint32_t>(pixel) & 0xFFFFFF) | 1 << 24;
  return simd::toFloats(__builtin_convertvector(std::bit_cast<FourOctets>(word), simd::Ints));
}

/// Red, green and blue, each of four pixels.
inline std::array<simd::Floats, 3> channelsOf(simd::Ints pixels) {
  const simd::Ints octet = simd::held(simd::Ints{} + 255);
  return {simd::toFloats(pixels & octet), simd::toFloats(pixels >> 8 & octet),
          simd::toFloats(pixels >> 16 & octet)};
}

/// Rounds red, green, blue and alpha, which must be from 0 to 255.
inline Rgba toPixel(simd::Floats levels) {
  const auto bytes = std::bit_cast<simd::Octets>(levels + simd::splat(simd::kRoundingBias));
  const simd::Octets packed =
      __builtin_shufflevector(bytes, bytes, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12);
  return std::bit_cast<Rgba>(std::bit_cast<simd::Ints>(packed)[0]);
}

/// Four pixels over a grey.
inline simd::Ints seenAgainst(uint8_t backdrop, simd::Ints pixels) {
  const bool areOpaque = simd::commonBits(pixels) >> 24 == -1;
  if (areOpaque) return pixels;
  auto seen = std::bit_cast<std::array<Rgba, simd::kLanes>>(pixels);
  for (Rgba& pixel : seen) pixel = over(pixel, {backdrop, backdrop, backdrop, 255});
  return std::bit_cast<simd::Ints>(seen);
}

/// The light, from 0 to 1, of an sRGB level from 0 to 255.
inline float toLinear(float level) {
  const float value = level / 255;
  return value <= 0.04045f ? value / 12.92f : std::pow((value + 0.055f) / 1.055f, 2.4f);
}

}  // namespace rgbd
