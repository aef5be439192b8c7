#include "network/integer_product.h"

namespace rgbd::integer {
namespace {

using simd::Floats;
using simd::Ints;
using simd::kLanes;

/// With four rows, two panels of columns make as many sums as an x86 engine keeps in registers.
constexpr size_t kTilePanels = 2;

template <class Vector>
void transpose(const std::array<Vector, kPanel>& rows, Vector* columns) {
  const Vector upperLeft = __builtin_shufflevector(rows[0], rows[1], 0, 4, 1, 5);
  const Vector lowerLeft = __builtin_shufflevector(rows[2], rows[3], 0, 4, 1, 5);
  const Vector upperRight = __builtin_shufflevector(rows[0], rows[1], 2, 6, 3, 7);
  const Vector lowerRight = __builtin_shufflevector(rows[2], rows[3], 2, 6, 3, 7);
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
  std::array<Floats, kLanes> byLane{};
  transpose(lanes, byLane.data());
  Floats peaks = simd::splat(kLeastPeak);
  for (const Floats lane : byLane) peaks = simd::max(peaks, lane);
  for (; i < width; ++i) {
    peaks =
        simd::max(peaks, simd::abs(Floats{starts[0][i], starts[1][i], starts[2][i], starts[3][i]}));
  }
  return peaks;
}

/// Writes whole vectors: what passes the end of one run is overwritten by the next.
template <class Words>
void interleave(const Runs<Words>& runs, Ints* words) {
  const auto [starts, count, stride, length] = runs;
  for (size_t run = 0; run < count; ++run, words += length) {
    for (size_t word = 0; word < length; word += kLanes) {
      std::array<Ints, kPanel> chunk{};
      for (size_t row = 0; row < kPanel; ++row) {
        chunk[row] = simd::load<Ints>(starts[row] + run * stride + word * Words::kPerWord);
      }
      transpose(chunk, words + word);
    }
  }
}

#ifdef __wasm_relaxed_simd__
/// Whether `Octets::addProducts` is one of the processor's own instructions. A right side that is
/// out of range tells: x86's VNNI takes it as unsigned and Arm as signed, but an imitation
/// saturates.
bool hasProductOfFour() {
  static const bool isNative = [] {
    const int sum = Octets::addProducts(Ints{}, simd::held(Ints{} + 0x7f7f7f7f), Ints{} - 1)[0];
    return sum == 4 * 127 * 255 || sum == 4 * 127 * -1;
  }();
  return isNative;
}

/// The same sums. V8's imitation makes its ones anew each time, and so takes a quarter as long
/// again, and in V8 11.3's baseline compiler it is wrong.
struct OctetsInPairs {
  Ints ones;

  Ints addProducts(Ints sums, Ints left, Ints right) const {
    const Halves pairs = __builtin_wasm_relaxed_dot_i8x16_i7x16_s_i16x8(
        std::bit_cast<Octets::Quarters>(left), std::bit_cast<Octets::Quarters>(right));
    return Shorts::addProducts(sums, std::bit_cast<Ints>(pairs), ones);
  }
};
#endif

/// Panels of one side of a product.
struct Side {
  const Ints* words;
  const float* scales;
  /// In each row.
  size_t wordCount;

  Side from(size_t row) const {
    return {words + row / kPanel * wordCount, scales + row, wordCount};
  }
};

struct Product {
  Side left, right;
  /// For each row of the left side: minus what the right side's offset adds.
  const int32_t* startingSums;
  /// Null if there is none.
  const float* bias;
  Floats floor;
};

template <size_t Panels>
[[gnu::always_inline]] inline void multiplyTile(auto kind, const Product& product, size_t firstRow,
                                                Side right, const float* bias, float* output,
                                                size_t stride) {
  const Side left = product.left.from(firstRow);
  std::array<std::array<Ints, Panels>, kPanel> sums{};
  for (size_t row = 0; row < kPanel; ++row) {
    sums[row].fill(Ints{} + product.startingSums[firstRow + row]);
  }

  const auto* word = reinterpret_cast<const int32_t*>(left.words);
  // Unrolled, V8 would load far ahead and spill the sums.
#pragma GCC unroll 1
  for (const Ints *at = right.words, *end = at + left.wordCount; at != end; ++at) {
    for (size_t row = 0; row < kPanel; ++row) {
      const Ints repeated = Ints{} + *word++;
      for (size_t panel = 0; panel < Panels; ++panel) {
        sums[row][panel] = kind.addProducts(sums[row][panel], repeated, at[panel * left.wordCount]);
      }
    }
  }

  std::array<Floats, Panels> scales{};
  std::array<Floats, Panels> added{};
  for (size_t panel = 0; panel < Panels; ++panel) {
    scales[panel] = simd::load(right.scales + panel * kPanel);
    added[panel] = simd::load(bias + panel * kPanel);
  }
  for (size_t row = 0; row < kPanel; ++row, output += stride) {
    const Floats scale = simd::splat(left.scales[row]);
    for (size_t panel = 0; panel < Panels; ++panel) {
      const Floats value =
          simd::multiplyAdd(simd::toFloats(sums[row][panel]) * scale, scales[panel], added[panel]);
      simd::store(output + panel * kPanel, simd::max(value, product.floor));
    }
  }
}

void multiplyBlock(auto kind, const Product product, size_t columns, Rows<float> output) {
  static constexpr std::array<float, kTilePanels * kPanel> kZeros{};
  const auto biasAt = [&](size_t column) {
    return product.bias == nullptr ? kZeros.data() : product.bias + column;
  };
  const size_t wholeRows = output.count / kPanel * kPanel;
  const size_t wholeColumns = columns / kPanel * kPanel;
  const auto multiplyColumns = [&]<size_t Panels>(size_t column) {
    for (size_t row = 0; row < wholeRows; row += kPanel) {
      multiplyTile<Panels>(kind, product, row, product.right.from(column), biasAt(column),
                           output.first + row * output.stride + column, output.stride);
    }
  };
  size_t column = 0;
  for (; column + kTilePanels * kPanel <= columns; column += kTilePanels * kPanel) {
    multiplyColumns.template operator()<kTilePanels>(column);
  }
  if (column < wholeColumns) multiplyColumns.template operator()<1>(column);

  // Tiles that the output has no room for.
  for (size_t row = 0; row < output.count; row += kPanel) {
    for (column = row < wholeRows ? wholeColumns : 0; column < columns; column += kPanel) {
      const size_t width = std::min(kPanel, columns - column);
      std::array<float, kPanel> bias{};
      std::copy_n(biasAt(column), width, bias.begin());
      std::array<float, kPanel * kPanel> tile{};
      multiplyTile<1>(kind, product, row, product.right.from(column), bias.data(), tile.data(),
                      kPanel);
      for (size_t i = 0; i < std::min(kPanel, output.count - row); ++i) {
        std::copy_n(&tile[i * kPanel], width, output.first + (row + i) * output.stride + column);
      }
    }
  }
}

template <class Words>
[[gnu::always_inline]] inline void roundPanel(Rows<const float> rows, size_t width, Floats factors,
                                              Ints* words) {
  const auto starts = startsOf(rows);
  std::array<Ints, kPanel> chunk{};
  size_t i = 0;
  for (; i + kPerVector<Words> <= width; i += kPerVector<Words>, words += kLanes) {
    for (size_t row = 0; row < kPanel; ++row) {
      chunk[row] = Words::round(starts[row] + i, simd::splat(factors[row]));
    }
    transpose(chunk, words);
  }
  if (i == width) return;
  for (size_t row = 0; row < kPanel; ++row) {
    chunk[row] = roundFew<Words>({starts[row] + i, width - i}, simd::splat(factors[row]));
  }
  transpose(chunk, words);
}

}  // namespace

template <class Words>
Matrix<Words>::Matrix(size_t height, size_t width)
    : height_(height),
      width_(width),
      wordCount_(roundUp(width, kPerVector<Words>) / Words::kPerWord),
      // With room for the vector that `gather` writes past its last run.
      words_(roundUp(height, kPanel) / kPanel * wordCount_ + kLanes),
      scales_(roundUp(height, kPanel)) {}

template <class Words>
Matrix<Words>::Matrix(std::span<const int8_t> integers, std::span<const float> scales)
    : Matrix(scales.size(), integers.size() / scales.size()) {
  std::ranges::copy(scales, scales_.begin());
  const size_t stride = wordCount_ * Words::kPerWord;
  std::vector<typename Words::Integer> panel(kPanel * stride, Words::kRightOffset);
  for (size_t first = 0; first < height_; first += kPanel) {
    Runs<Words> rows{{}, 1, 0, wordCount_};
    for (size_t row = 0; row < kPanel; ++row) {
      rows.starts[row] = &panel[row * stride];
      if (first + row >= height_) continue;
      std::ranges::transform(integers.subspan((first + row) * width_, width_), &panel[row * stride],
                             [](int8_t value) { return value + Words::kRightOffset; });
    }
    interleave(rows, &words_[first / kPanel * wordCount_]);
  }
}

template <class Words>
void Matrix<Words>::round(size_t firstRow, Rows<const float> rows, int largest) {
  const size_t width = width_;
  const auto panelAt = [rows](size_t row) {
    return Rows{rows.first + row * rows.stride, rows.stride, std::min(kPanel, rows.count - row)};
  };
  // All the scales come first, so that rounding need not wait for them.
  float* const scales = &scales_[firstRow];
  const Floats step = simd::splat(1 / static_cast<float>(largest));
  for (size_t row = 0; row < rows.count; row += kPanel) {
    simd::store(scales + row, peaksOf(panelAt(row), width) * step);
  }
  Ints* words = &words_[firstRow / kPanel * wordCount_];
  for (size_t row = 0; row < rows.count; row += kPanel, words += wordCount_) {
    roundPanel<Words>(panelAt(row), width, simd::splat(1) / simd::load(scales + row), words);
  }
}

template <class Words>
void Matrix<Words>::gather(size_t firstRow, const Runs<Words>& runs, Floats scales) {
  simd::store(&scales_[firstRow], scales);
  interleave(runs, &words_[firstRow / kPanel * wordCount_]);
}

template <class Words>
void Matrix<Words>::multiply(const Matrix& right, std::span<const float> bias, Rows<float> output,
                             float floor) const {
  const auto multiplyBy = [&](auto kind) {
    const Side left{words_.data(), scales_.data(), wordCount_};
    std::array<int32_t, kBlock> startingSums{};
    if constexpr (Words::kRightOffset != 0) {
      const Ints offsets = simd::held(Ints{} + Words::kRightOffset * 0x01010101);
      for (size_t row = 0; row < output.count; row += kPanel) {
        // Two chains, so that neither waits for the other.
        Ints even{};
        Ints odd{};
        const Ints* words = left.from(row).words;
        for (size_t i = 0; i < left.wordCount; i += 2) {
          even = kind.addProducts(even, words[i], offsets);
          odd = kind.addProducts(odd, words[i + 1], offsets);
        }
        simd::store(&startingSums[row], -(even + odd));
      }
    }
    const Product product{left,
                          {right.words_.data(), right.scales_.data(), wordCount_},
                          startingSums.data(),
                          bias.empty() ? nullptr : bias.data(),
                          simd::splat(floor)};
    multiplyBlock(kind, product, right.height_, output);
  };
#ifdef __wasm_relaxed_simd__
  if constexpr (std::is_same_v<Words, Octets>) {
    if (!hasProductOfFour()) return multiplyBy(OctetsInPairs{simd::held(Ints{} + 0x00010001)});
  }
#endif
  multiplyBy(Words{});
}

template class Matrix<Shorts>;
#ifdef __wasm_relaxed_simd__
template class Matrix<Octets>;
#endif

}  // namespace rgbd::integer
