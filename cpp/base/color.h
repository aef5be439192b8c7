// A pixel as a vector, and back.
#pragma once

#include <array>

#include "base/image.h"
#include "base/simd.h"

namespace rgbd {

namespace simd {
inline Floats clamp(Floats v, float low, float high) {
  return min(max(v, splat(low)), splat(high));
}

/// The bits that all lanes have.
inline int32_t commonBits(Ints v) {
  const auto halves = std::bit_cast<int64_t __attribute__((vector_size(16)))>(v);
  const int64_t both = halves[0] & halves[1];
  return static_cast<int32_t>(both & both >> 32);
}
}  // namespace simd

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

}  // namespace rgbd
