// Small integers packed into 32-bit words, which engines multiply and add in one instruction.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "base/simd.h"

namespace rgbd::integer {

using simd::Halves;

/// Two 16-bit integers in each word.
struct Shorts {
  using Integer = int16_t;
  static constexpr size_t kPerWord = 2;
  static constexpr int kRightOffset = 0;

  /// Adds to each lane the products of the integers in that lane's words.
  static simd::Ints addProducts(simd::Ints sums, simd::Ints left, simd::Ints right) {
    return sums + simd::multiplyPairs(left, right);
  }

  /// A vector of words from the next floats, each multiplied by `factor` and rounded.
  static simd::Ints round(const float* values, simd::Floats factor) {
    const auto part = [&](size_t index) {
      return std::bit_cast<simd::Ints>(biased(values + index * simd::kLanes, factor) -
                                       std::bit_cast<Bits>(simd::splat(simd::kRoundingBias)));
    };
#ifdef __wasm_simd128__
    return std::bit_cast<simd::Ints>(__builtin_wasm_narrow_s_i16x8_i32x4(part(0), part(1)));
#else
    return std::bit_cast<simd::Ints>(__builtin_convertvector(
        __builtin_shufflevector(part(0), part(1), 0, 1, 2, 3, 4, 5, 6, 7), Halves));
#endif
  }

  /// As `round`, but each word has one value from either place.
  static simd::Ints roundPairs(const float* first, const float* second, simd::Floats factor) {
    return std::bit_cast<simd::Ints>((biased(first, factor) & simd::held(Bits{} + UINT16_MAX)) |
                                     biased(second, factor) << 16);
  }

 private:
  using Bits = uint32_t __attribute__((vector_size(16)));

  /// The rounded products are in the low bits.
  static Bits biased(const float* values, simd::Floats factor) {
    return std::bit_cast<Bits>(
        simd::multiplyAdd(simd::load(values), factor, simd::splat(simd::kRoundingBias)));
  }
};

#ifdef __wasm_relaxed_simd__
/// Four 8-bit integers in each word. Engines agree on their product only if the right side runs
/// from 0 to 127.
struct Octets {
  using Integer = int8_t;
  static constexpr size_t kPerWord = 4;
  static constexpr int kRightOffset = 64;
  using Quarters = signed char __attribute__((vector_size(16)));

  static simd::Ints addProducts(simd::Ints sums, simd::Ints left, simd::Ints right) {
    return __builtin_wasm_relaxed_dot_i8x16_i7x16_add_s_i32x4(std::bit_cast<Quarters>(left),
                                                              std::bit_cast<Quarters>(right), sums);
  }

  static simd::Ints round(const float* values, simd::Floats factor) {
    return std::bit_cast<simd::Ints>(__builtin_wasm_narrow_s_i8x16_i16x8(
        std::bit_cast<Halves>(Shorts::round(values, factor)),
        std::bit_cast<Halves>(Shorts::round(values + 2 * simd::kLanes, factor))));
  }
};
#else
using Octets = Shorts;
#endif

/// How many integers a vector holds.
template <class Words>
constexpr size_t kPerVector = simd::kLanes * Words::kPerWord;

constexpr size_t roundUp(size_t count, size_t multiple) {
  return (count + multiple - 1) / multiple * multiple;
}

/// As `Words::round`, for fewer values than a vector holds. The rest are 0.
template <class Words>
simd::Ints roundFew(std::span<const float> values, simd::Floats factor) {
  std::array<float, kPerVector<Words>> padded{};
  std::ranges::copy(values, padded.begin());
  return Words::round(padded.data(), factor);
}

/// Stands in for a peak of 0, which nothing could be divided by.
constexpr float kLeastPeak = 1e-20f;

/// The largest magnitude.
inline float peakOf(std::span<const float> values) {
  // Four chains, so that none waits for another.
  std::array<simd::Floats, 4> peaks{};
  const float* value = values.data();
  for (size_t rounds = values.size() / (peaks.size() * simd::kLanes); rounds > 0; --rounds) {
    for (simd::Floats& peak : peaks) {
      peak = simd::max(peak, simd::abs(simd::load(value)));
      value += simd::kLanes;
    }
  }
  const simd::Floats lanes =
      simd::max(simd::max(peaks[0], peaks[1]), simd::max(peaks[2], peaks[3]));
  float peak = std::max({lanes[0], lanes[1], lanes[2], lanes[3], kLeastPeak});
  for (; value != values.data() + values.size(); ++value) peak = std::max(peak, std::abs(*value));
  return peak;
}

}  // namespace rgbd::integer
