// Judging a picture from a fixed number of its pixels, so that a large one costs no more.
#pragma once

#include <vector>

#include "base/boxes.h"

namespace rgbd {

/// The pixel at the centre of one of `cells` equal parts of `length`.
inline int cellCenter(int cell, int cells, int length) {
  return static_cast<int>((2 * int64_t{cell} + 1) * length / (2 * int64_t{cells}));
}

/// The pixels at the centres of equal cells of `part`.
template <class Pixel>
Image<Pixel> sampleGrid(const Image<Pixel>& image, Box part, Size cells) {
  std::vector<int> columns(cells.width);
  for (int x = 0; x < cells.width; ++x)
    columns[x] = part.x + cellCenter(x, cells.width, part.width);
  Image<Pixel> grid(cells);
  for (int y = 0; y < cells.height; ++y) {
    const Pixel* row = image.row(part.y + cellCenter(y, cells.height, part.height));
    for (int x = 0; x < cells.width; ++x) grid(x, y) = row[columns[x]];
  }
  return grid;
}

template <class Pixel>
Image<Pixel> sampleGrid(const Image<Pixel>& image, int side) {
  return sampleGrid(image, wholeOf(image.size()), {side, side});
}

/// The `nth` of any number of places among `count`. Steps of the golden ratio spread them evenly,
/// and fall in with no row length.
inline size_t spreadPlace(uint32_t nth, size_t count) {
  constexpr uint32_t kGoldenStep = 0x9E3779B9;
  const uint32_t share = nth * kGoldenStep;
  return (uint64_t{count} * share) >> 32;
}

}  // namespace rgbd
