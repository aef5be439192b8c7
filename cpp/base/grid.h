// Quantities that vary slowly are worked out on a coarse grid, and interpolated only at the pixels
// that need them. That keeps the cost of a large photo close to that of reading it.
#pragma once

#include <array>
#include <vector>

#include "base/color.h"

namespace rgbd::grid {

template <size_t Vectors>
using Cell = std::array<simd::Floats, Vectors>;

template <size_t Vectors>
using Grid = Image<Cell<Vectors>>;

template <size_t Vectors>
Cell<Vectors> mix(const Cell<Vectors>& from, const Cell<Vectors>& to, float share) {
  Cell<Vectors> mixed;
  for (size_t i = 0; i < Vectors; ++i) mixed[i] = from[i] + (to[i] - from[i]) * share;
  return mixed;
}

/// Replaces each cell by the sum of the 3×3 around it. The border repeats.
template <size_t Vectors>
void sumNeighbors(Grid<Vectors>& grid) {
  const auto step = [](Cell<Vectors>& cell, Cell<Vectors>& before, const Cell<Vectors> after) {
    const Cell<Vectors> own = cell;
    for (size_t i = 0; i < Vectors; ++i) cell[i] += before[i] + after[i];
    before = own;
  };
  const int width = grid.width();
  const int height = grid.height();
  std::vector<Cell<Vectors>> above(grid.row(0), grid.row(0) + width);
  for (int y = 0; y < height; ++y) {
    Cell<Vectors>* row = grid.row(y);
    const Cell<Vectors>* below = grid.row(std::min(y + 1, height - 1));
    for (int x = 0; x < width; ++x) step(row[x], above[x], below[x]);
    Cell<Vectors> left = row[0];
    for (int x = 0; x < width; ++x) step(row[x], left, row[std::min(x + 1, width - 1)]);
  }
}

/// The two cells between whose centres a pixel lies, along one axis.
struct Between {
  int first, second;
  float share;

  Between(int pixel, int pixels, int cells) {
    const double position = std::clamp((pixel + 0.5) * cells / pixels - 0.5, 0.0, cells - 1.0);
    first = static_cast<int>(position);
    second = std::min(first + 1, cells - 1);
    share = static_cast<float>(position - first);
  }
};

/// For `count` pixels from `first` on.
inline std::vector<Between> betweenEach(int first, int count, int pixels, int cells) {
  std::vector<Between> all;
  all.reserve(count);
  for (int pixel = first; pixel < first + count; ++pixel) all.emplace_back(pixel, pixels, cells);
  return all;
}

/// The grid's value at one place.
template <size_t Vectors>
Cell<Vectors> sample(const Grid<Vectors>& grid, Between across, Between down) {
  const auto inRow = [&](int y) {
    return mix(grid(across.first, y), grid(across.second, y), across.share);
  };
  return mix(inRow(down.first), inRow(down.second), down.share);
}

/// Turns sums, each with its weight in the last lane, into means. Where a cell's weight is much
/// less than `enough`, the mean is that of ever wider surroundings (Gortler et al.'s pull-push, in
/// "The Lumigraph", 1996).
template <size_t Vectors>
void fillMeans(Grid<Vectors>& sums, float enough) {
  Grid<Vectors> wider({(sums.width() + 1) / 2, (sums.height() + 1) / 2}, Cell<Vectors>{});
  if (sums.area() > 1) {
    for (int y = 0; y < sums.height(); ++y) {
      for (int x = 0; x < sums.width(); ++x) {
        for (size_t i = 0; i < Vectors; ++i) wider(x / 2, y / 2)[i] += sums(x, y)[i];
      }
    }
    fillMeans(wider, enough);
  } else {
    enough = 1e-20f;
    wider[0].fill(simd::Floats{0, 0, 0, 1});
  }
  const auto between = [](int at, int cells) {
    return std::pair(at / 2, std::clamp(at / 2 + at % 2 * 2 - 1, 0, cells - 1));
  };
  std::vector<Cell<Vectors>> row(wider.width());
  for (int y = 0; y < sums.height(); ++y) {
    const auto [own, other] = between(y, wider.height());
    for (int x = 0; x < wider.width(); ++x) row[x] = mix(wider(x, own), wider(x, other), 0.25f);
    for (int x = 0; x < sums.width(); ++x) {
      const auto [left, right] = between(x, wider.width());
      const Cell<Vectors> around = mix(row[left], row[right], 0.25f);
      for (size_t i = 0; i < Vectors; ++i) {
        const simd::Floats total = sums(x, y)[i] + around[i] * enough;
        sums(x, y)[i] = total / total[3];
      }
    }
  }
}

/// Lays a grid over a picture, one row of pixels at a time.
template <size_t Vectors>
class Interpolator {
 public:
  /// The pixels from `begin` to before `end`, which lie between the same two cells.
  struct Span {
    int begin, end;
    const Cell<Vectors>& left;
    const Cell<Vectors>& right;
  };

  Interpolator(const Grid<Vectors>& grid, Size picture)
      : grid_(grid), height_(picture.height), row_(grid.width()) {
    for (int x = 0; x < picture.width; ++x) {
      const Between across(x, picture.width, grid.width());
      shares_.push_back(across.share);
      if (spans_.empty() || &spans_.back().left != &row_[across.first]) {
        spans_.push_back({x, x, row_[across.first], row_[across.second]});
      }
      ++spans_.back().end;
    }
    shares_.resize(shares_.size() + simd::kLanes);
  }
  Interpolator(const Interpolator&) = delete;
  Interpolator& operator=(const Interpolator&) = delete;

  /// The spans of row `y`, good until the next call.
  std::span<const Span> row(int y) {
    const Between down(y, height_, grid_.height());
    for (int x = 0; x < grid_.width(); ++x) {
      row_[x] = mix(grid_(x, down.first), grid_(x, down.second), down.share);
    }
    return spans_;
  }

  /// How far each column is from its span's left cell to its right. A vector may start at any.
  const float* shares() const { return shares_.data(); }

 private:
  const Grid<Vectors>& grid_;
  int height_;
  std::vector<Cell<Vectors>> row_;
  std::vector<float> shares_;
  std::vector<Span> spans_;
};

}  // namespace rgbd::grid
