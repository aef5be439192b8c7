// Matrix products in integers. XNNPACK's wasm kernels for these spend much of their time on
// widening and shuffling; here both sides are laid out beforehand, so the loop only multiplies.
#pragma once

#include <vector>

#include "network/integer_words.h"

namespace rgbd::integer {

/// Rows lie interleaved, this many together.
constexpr size_t kPanel = simd::kLanes;
/// The most rows in a left side: enough to share each load of the right, and few enough to stay in
/// the nearest cache.
constexpr size_t kBlock = 4 * kPanel;

template <class Float>
struct Rows {
  Float* first;
  size_t stride;
  size_t count;
};

/// Where each row of a panel lies in a picture of integers: in `count` runs, `stride` apart.
template <class Words>
struct Runs {
  std::array<const typename Words::Integer*, kPanel> starts;
  size_t count;
  size_t stride;
  /// In each run. Up to a vector's worth past them must be readable.
  size_t words;
};

/// A matrix of integers with a scale for each row.
template <class Words>
class Matrix {
 public:
  Matrix() = default;
  Matrix(size_t height, size_t width);

  /// A right side, from integers of at most 7 bits.
  Matrix(std::span<const int8_t> integers, std::span<const float> scales);

  bool empty() const { return height_ == 0; }

  /// Sets the rows from `firstRow`, which starts a panel, scaling each so that its largest
  /// magnitude is `largest`.
  void round(size_t firstRow, Rows<const float> rows, int largest);

  /// Sets one panel's rows to integers that are already rounded. Panels are set in order.
  void gather(size_t firstRow, const Runs<Words>& runs, simd::Floats scales);

  /// The dot products of the first `output.count` rows with all of `right`'s, plus `bias` if it is
  /// not empty, and no lower than `floor`. Their integer sums must fit 32 bits.
  void multiply(const Matrix& right, std::span<const float> bias, Rows<float> output,
                float floor = -INFINITY) const;

 private:
  size_t height_ = 0;
  size_t width_ = 0;
  /// In each row.
  size_t wordCount_ = 0;
  /// Panel by panel, each vector holds one word of each row.
  std::vector<simd::Ints> words_;
  std::vector<float> scales_;
};

}  // namespace rgbd::integer
