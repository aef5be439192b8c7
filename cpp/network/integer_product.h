// Matrix products in integers. XNNPACK's wasm kernels for these spend much of their time on
// widening and shuffling; here both sides are laid out beforehand, so the loop only multiplies.
#pragma once

#include <span>
#include <vector>

#include "base/simd.h"

namespace rgbd::integer {

/// Rows are rounded and multiplied this many at a time.
constexpr size_t kPanel = simd::kLanes;

/// Two 16-bit integers in each word.
struct Shorts {
  static constexpr size_t kPerWord = 2;
  static constexpr int kRightOffset = 0;
};

#ifdef __wasm_relaxed_simd__
/// Four 8-bit integers in each word. Engines agree on their product only if the right side runs
/// from 0 to 127.
struct Octets {
  static constexpr size_t kPerWord = 4;
  static constexpr int kRightOffset = 64;
};
#else
using Octets = Shorts;
#endif

/// Up to `kPanel` rows of floats.
template <class Float>
struct Rows {
  Float* first;
  size_t stride;
  size_t count;
};

/// A matrix of integers with a scale for each row.
template <class Words>
class Matrix {
 public:
  Matrix() = default;
  Matrix(size_t height, size_t width);

  /// A right side, from integers of at most 7 bits.
  Matrix(std::span<const int8_t> integers, std::span<const float> scales);

  /// Sets the rows from `firstRow` on, scaling each so that its largest magnitude is `largest`.
  void round(size_t firstRow, Rows<const float> rows, int largest);

  /// The dot products of the first panel's rows with all of `right`'s, plus `bias` if it is not
  /// empty. Their integer sums must fit 32 bits.
  void multiply(const Matrix& right, std::span<const float> bias, Rows<float> output) const;

 private:
  void pack(size_t firstRow, Rows<const float> rows, simd::Floats factors);

  size_t height_ = 0;
  size_t width_ = 0;
  /// In each row.
  size_t wordCount_ = 0;
  /// Panel by panel, each vector holds one word of each row.
  std::vector<simd::Ints> words_;
  std::vector<float> scales_;
};

}  // namespace rgbd::integer
