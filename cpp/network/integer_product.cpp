#include "network/integer_product.h"

#include <algorithm>
#include <array>

namespace rgbd::integer {
namespace {

using simd::Floats;
using simd::Ints;
using simd::kLanes;
using Bits = uint32_t __attribute__((vector_size(16)));

/// With four rows, two panels of columns make as many sums as an x86 engine keeps in registers.
constexpr size_t kTileColumns = 2 * kPanel;
using Tile = std::array<std::array<Ints, 2>, kPanel>;

size_t roundUp(size_t count, size_t multiple) {
  return (count + multiple - 1) / multiple * multiple;
}

/// Adds to each lane the products of the integers in that lane's words.
Ints addProducts(Shorts /*kind*/, Ints sums, Ints left, Ints right) {
  using Halves = int16_t __attribute__((vector_size(16)));
  [[maybe_unused]] const auto halves = [](Ints words) { return std::bit_cast<Halves>(words); };
#ifdef __wasm_simd128__
  return sums + __builtin_wasm_dot_s_i32x4_i16x8(halves(left), halves(right));
#elif defined(__SSE2__)
  return sums + __builtin_ia32_pmaddwd128(halves(left), halves(right));
#else
  return sums + (left << 16 >> 16) * (right << 16 >> 16) + (left >> 16) * (right >> 16);
#endif
}

#ifdef __wasm_relaxed_simd__
Ints addProducts(Octets /*kind*/, Ints sums, Ints left, Ints right) {
  using Quarters = signed char __attribute__((vector_size(16)));
  return __builtin_wasm_relaxed_dot_i8x16_i7x16_add_s_i32x4(std::bit_cast<Quarters>(left),
                                                            std::bit_cast<Quarters>(right), sums);
}
#endif

/// Four words from the next floats. Both sides of a product are mixed in the same order.
template <class Words>
Ints toWords(const float* values, float factor) {
  constexpr size_t kBits = 32 / Words::kPerWord;
  Bits words{};
  for (size_t part = 0; part < Words::kPerWord; ++part) {
    const Floats biased = simd::load(values + part * kLanes) * factor + simd::kRoundingBias;
    words |= (std::bit_cast<Bits>(biased) & ((1U << kBits) - 1)) << (part * kBits);
  }
  return std::bit_cast<Ints>(words);
}

void transpose(const std::array<Ints, kPanel>& rows, Ints* columns) {
  const Ints upperLeft = __builtin_shufflevector(rows[0], rows[1], 0, 4, 1, 5);
  const Ints lowerLeft = __builtin_shufflevector(rows[2], rows[3], 0, 4, 1, 5);
  const Ints upperRight = __builtin_shufflevector(rows[0], rows[1], 2, 6, 3, 7);
  const Ints lowerRight = __builtin_shufflevector(rows[2], rows[3], 2, 6, 3, 7);
  columns[0] = __builtin_shufflevector(upperLeft, lowerLeft, 0, 1, 4, 5);
  columns[1] = __builtin_shufflevector(upperLeft, lowerLeft, 2, 3, 6, 7);
  columns[2] = __builtin_shufflevector(upperRight, lowerRight, 0, 1, 4, 5);
  columns[3] = __builtin_shufflevector(upperRight, lowerRight, 2, 3, 6, 7);
}

/// A panel that is short of rows repeats its last.
std::array<const float*, kPanel> startsOf(Rows<const float> rows) {
  std::array<const float*, kPanel> starts{};
  for (size_t row = 0; row < kPanel; ++row) {
    starts[row] = rows.first + std::min(row, rows.count - 1) * rows.stride;
  }
  return starts;
}

Floats peaksOf(Rows<const float> rows, size_t width) {
  const auto starts = startsOf(rows);
  std::array<Floats, kPanel> lanes{};
  size_t i = 0;
  for (; i + kLanes <= width; i += kLanes) {
    for (size_t row = 0; row < kPanel; ++row) {
      lanes[row] = simd::max(lanes[row], simd::abs(simd::load(starts[row] + i)));
    }
  }
  Floats peaks{};
  for (size_t row = 0; row < kPanel; ++row) {
    float peak = std::max({lanes[row][0], lanes[row][1], lanes[row][2], lanes[row][3], 1e-20f});
    for (size_t rest = i; rest < width; ++rest) peak = std::max(peak, std::abs(starts[row][rest]));
    peaks[row] = peak;
  }
  return peaks;
}

template <class Words>
void sumTile(const Ints* left, const Ints* right, size_t wordCount, Tile& sums) {
  const auto* word = reinterpret_cast<const int32_t*>(left);
  // Unrolled, V8 would load far ahead and spill the sums.
#pragma GCC unroll 1
  for (const Ints* end = right + wordCount; right != end; ++right, word += kPanel) {
    for (size_t row = 0; row < kPanel; ++row) {
      const Ints repeated = Ints{} + word[row];
      sums[row][0] = addProducts(Words{}, sums[row][0], repeated, right[0]);
      sums[row][1] = addProducts(Words{}, sums[row][1], repeated, right[wordCount]);
    }
  }
}

}  // namespace

template <class Words>
Matrix<Words>::Matrix(size_t height, size_t width)
    : height_(height),
      width_(width),
      wordCount_(roundUp(width, kLanes * Words::kPerWord) / Words::kPerWord),
      words_(roundUp(height, kTileColumns) / kPanel * wordCount_),
      scales_(roundUp(height, kTileColumns)) {}

template <class Words>
Matrix<Words>::Matrix(std::span<const int8_t> integers, std::span<const float> scales)
    : Matrix(scales.size(), integers.size() / scales.size()) {
  std::ranges::copy(scales, scales_.begin());
  std::vector<float> panel(kPanel * width_);
  for (size_t row = 0; row < height_; row += kPanel) {
    const size_t count = std::min(kPanel, height_ - row);
    std::ranges::transform(
        integers.subspan(row * width_, count * width_), panel.begin(),
        [](int8_t value) { return static_cast<float>(value + Words::kRightOffset); });
    pack(row, {panel.data(), width_, count}, simd::splat(1));
  }
}

template <class Words>
void Matrix<Words>::round(size_t firstRow, Rows<const float> rows, int largest) {
  const Floats factors = static_cast<float>(largest) / peaksOf(rows, width_);
  simd::store(&scales_[firstRow], 1.0f / factors);
  pack(firstRow, rows, factors);
}

template <class Words>
void Matrix<Words>::pack(size_t firstRow, Rows<const float> rows, Floats factors) {
  constexpr size_t kChunk = kLanes * Words::kPerWord;
  const auto starts = startsOf(rows);
  const size_t width = width_;
  Ints* words = &words_[firstRow / kPanel * wordCount_];
  std::array<Ints, kPanel> chunk{};
  size_t i = 0;
  for (; i + kChunk <= width; i += kChunk, words += kLanes) {
    for (size_t row = 0; row < kPanel; ++row)
      chunk[row] = toWords<Words>(starts[row] + i, factors[row]);
    transpose(chunk, words);
  }
  if (i == width) return;
  for (size_t row = 0; row < kPanel; ++row) {
    std::array<float, kChunk> padded{};
    std::copy(starts[row] + i, starts[row] + width, padded.begin());
    chunk[row] = toWords<Words>(padded.data(), factors[row]);
  }
  transpose(chunk, words);
}

template <class Words>
void Matrix<Words>::multiply(const Matrix& right, std::span<const float> bias,
                             Rows<float> output) const {
  const size_t wordCount = wordCount_;
  // What the right side's offset adds to each row's sums.
  Ints excess{};
  if constexpr (Words::kRightOffset != 0) {
    const Ints offsets = Ints{} + Words::kRightOffset * 0x01010101;
    for (size_t i = 0; i < wordCount; ++i)
      excess = addProducts(Words{}, excess, words_[i], offsets);
  }

  for (size_t column = 0; column < right.height_; column += kTileColumns) {
    Tile sums{};
    for (size_t row = 0; row < kPanel; ++row) sums[row].fill(Ints{} - excess[row]);
    sumTile<Words>(words_.data(), &right.words_[column / kPanel * wordCount], wordCount, sums);

    std::array<std::array<Floats, 2>, kPanel> values{};
    for (size_t row = 0; row < kPanel; ++row) {
      for (size_t half = 0; half < 2; ++half) {
        const Floats scales = simd::load(&right.scales_[column + half * kPanel]) * scales_[row];
        values[row][half] = simd::toFloats(sums[row][half]) * scales;
      }
    }
    if (output.count == kPanel && column + kTileColumns <= right.height_) {
      for (size_t half = 0, at = column; half < 2; ++half, at += kPanel) {
        const Floats added = bias.empty() ? Floats{} : simd::load(&bias[at]);
        for (size_t row = 0; row < kPanel; ++row) {
          simd::store(output.first + row * output.stride + at, values[row][half] + added);
        }
      }
      continue;
    }
    const auto edge = std::bit_cast<std::array<std::array<float, kTileColumns>, kPanel>>(values);
    for (size_t row = 0; row < output.count; ++row) {
      for (size_t at = column; at < std::min(column + kTileColumns, right.height_); ++at) {
        output.first[row * output.stride + at] =
            edge[row][at - column] + (bias.empty() ? 0 : bias[at]);
      }
    }
  }
}

template class Matrix<Shorts>;
#ifdef __wasm_relaxed_simd__
template class Matrix<Octets>;
#endif

}  // namespace rgbd::integer
