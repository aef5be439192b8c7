// Rectangular parts of pictures.
#pragma once

#include "rgbd/image.h"

namespace rgbd {

inline Box wholeOf(Size size) { return {0, 0, size.width, size.height}; }

/// A copy of what lies in the box.
template <class Pixel>
Image<Pixel> partOf(const Image<Pixel>& image, Box box) {
  Image<Pixel> part(box.size());
  for (int y = 0; y < box.height; ++y)
    std::copy_n(&image(box.x, box.y + y), box.width, part.row(y));
  return part;
}

/// `part` must fit in `image` at that place.
template <class Pixel>
void paste(const Image<Pixel>& part, int left, int top, Image<Pixel>& image) {
  for (int y = 0; y < part.height(); ++y)
    std::copy_n(part.row(y), part.width(), &image(left, top + y));
}

/// The smallest box that holds the pixels which pass the test. It is empty if none does.
template <class Pixel, class Test>
Box boxAround(const Image<Pixel>& image, Test test) {
  int left = image.width(), top = image.height(), right = 0, bottom = 0;
  for (int y = 0; y < image.height(); ++y) {
    const std::span row(image.row(y), image.width());
    const auto first = std::ranges::find_if(row, test);
    if (first == row.end()) continue;
    const auto last = std::find_if(row.rbegin(), row.rend(), test);
    left = std::min(left, static_cast<int>(first - row.begin()));
    right = std::max(right, static_cast<int>(row.rend() - last));
    top = std::min(top, y);
    bottom = y + 1;
  }
  return bottom == 0 ? Box{} : Box{left, top, right - left, bottom - top};
}

}  // namespace rgbd
