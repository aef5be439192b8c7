// Judging a picture from a fixed number of its pixels, so that a large one costs no more.
#pragma once

#include <vector>

#include "decode/raster.h"

namespace rgbd {

/// The pixel at the centre of one of `cells` equal parts of `length`.
inline int cellCenter(int cell, int cells, int length) {
  return static_cast<int>((2 * int64_t{cell} + 1) * length / (2 * int64_t{cells}));
}

/// The pixels at the centres of equal cells of `part`.
template <class Pixel>
Image<Pixel> sampleGrid(const Image<Pixel>& image, Rectangle part, Size cells) {
  std::vector<int> columns(cells.width);
  for (int x = 0; x < cells.width; ++x)
    columns[x] = part.x + cellCenter(x, cells.width, part.size.width);
  Image<Pixel> grid(cells);
  for (int y = 0; y < cells.height; ++y) {
    const Pixel* row = image.row(part.y + cellCenter(y, cells.height, part.size.height));
    for (int x = 0; x < cells.width; ++x) grid(x, y) = row[columns[x]];
  }
  return grid;
}

template <class Pixel>
Image<Pixel> sampleGrid(const Image<Pixel>& image, int side) {
  return sampleGrid(image, {0, 0, image.size()}, {side, side});
}

/// The value of that rank among `values`, which it reorders.
inline float valueAtRank(std::vector<float>& values, size_t rank) {
  const auto position = values.begin() + static_cast<ptrdiff_t>(rank);
  std::ranges::nth_element(values, position);
  return *position;
}

}  // namespace rgbd
