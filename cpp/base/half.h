#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

namespace rgbd {

/// An IEEE 754 float of 16 bits, as NumPy and weights files store them.
struct Half {
  uint16_t bits;

  explicit operator float() const {
    // A float's exponent has a bias of 127, not 15, and its fraction has 13 more bits.
    const int exponent = bits >> 10 & 31;
    const int fraction = bits & 1023;
    float size = std::bit_cast<float>((exponent + 112) << 23 | fraction << 13);
    if (exponent == 0) size = static_cast<float>(fraction) * 0x1p-24f;
    if (exponent == 31) size = fraction == 0 ? INFINITY : NAN;
    return bits >> 15 != 0 ? -size : size;
  }
};

}  // namespace rgbd
