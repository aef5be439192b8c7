#include "matting/sides.h"

namespace rgbd::matting {
namespace {

using simd::Floats;

constexpr int kCellSide = 4;

float fourthPower(float value) { return (value * value) * (value * value); }

/// Each cell's sums of `valueAt` for each side, from every other pixel, as on a chessboard.
template <class ValueAt>
grid::Grid<2> sumCells(const Alpha& alpha, ValueAt valueAt) {
  const auto [width, height] = alpha.size();
  grid::Grid<2> sums({std::max(1, width / kCellSide), std::max(1, height / kCellSide)}, {});
  std::vector<int> columns(width);
  for (int x = 0; x < width; ++x) columns[x] = static_cast<int>(int64_t{x} * sums.width() / width);
  for (int y = 0; y < height; ++y) {
    grid::Cell<2>* cells = sums.row(static_cast<int>(int64_t{y} * sums.height() / height));
    const size_t first = static_cast<size_t>(y) * width;
    for (int x = y % 2; x < width; x += 2) {
      const Floats value = valueAt(first + x);
      const uint8_t level = alpha[first + x];
      grid::Cell<2>& cell = cells[columns[x]];
      if (level == 0) {
        cell[kBack] += value;
      } else if (level == 255) {
        cell[kFront] += value;
      } else {
        const float share = static_cast<float>(level) / 255;
        cell[kFront] += value * fourthPower(share);
        cell[kBack] += value * fourthPower(1 - share);
      }
    }
  }
  return sums;
}

/// Each side's mean of `valueAt`, whose last lane is 1.
template <class ValueAt>
grid::Grid<2> findMeans(const Alpha& alpha, ValueAt valueAt) {
  // A rough contour has some of each side on the other, so cells beside it count for little.
  constexpr float kBesideContour = 0.02f;
  // In pixels: with fewer than this nearby, a side is looked for farther away.
  constexpr float kEnough = 4;

  grid::Grid<2> sums = sumCells(alpha, valueAt);
  grid::Grid<1> counts(sums.size());
  std::ranges::transform(sums, counts.begin(), [](const grid::Cell<2>& cell) {
    return grid::Cell<1>{Floats{cell[kFront][3], cell[kBack][3]}};
  });
  grid::sumNeighbors(counts);
  for (size_t i = 0; i < sums.area(); ++i) {
    const Floats count = counts[i][0];
    const float front = count[kFront] / (count[kFront] + count[kBack] + 1e-6f);
    sums[i][kFront] *= kBesideContour + fourthPower(front);
    sums[i][kBack] *= kBesideContour + fourthPower(1 - front);
  }
  grid::sumNeighbors(sums);
  grid::fillMeans(sums, kEnough);
  return sums;
}

}  // namespace

Sides::Sides(const Level& level, const Alpha& alpha) {
  const Rgba* pixels = level.color.data();
  colors = findMeans(alpha, [&](size_t pixel) { return colorOf(pixels[pixel]); });
  if (!level.hasDepth()) return;
  nearness = findMeans(alpha, [&](size_t pixel) { return Floats{level.nearness[pixel], 0, 0, 1}; });
}

}  // namespace rgbd::matting
