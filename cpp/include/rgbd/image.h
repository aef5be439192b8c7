#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>
#include <span>
#include <string>

#include "rgbd/pixel.h"

namespace rgbd {

using Bytes = std::span<const uint8_t>;

/// Larger pictures are refused.
constexpr double kMostPixels = 120e6;

struct Size {
  int width = 0;
  int height = 0;

  size_t area() const { return static_cast<size_t>(width) * height; }
  std::string text() const { return std::to_string(width) + "×" + std::to_string(height); }
  bool operator==(const Size&) const = default;
};

struct Box {
  int x = 0, y = 0, width = 0, height = 0;

  Size size() const { return {width, height}; }
  bool operator==(const Box&) const = default;
};

/// Pixels, row by row. It moves but never copies unasked, since it may hold hundreds of megabytes.
template <class Pixel>
class Image {
 public:
  Image() = default;

  /// Leaves the pixels uninitialised.
  explicit Image(Size size) : size_(size) {
    // In 32 bits, the bytes of a large size would wrap round to those of a small one.
    const bool fits =
        std::min(size.width, size.height) >= 0 &&
        static_cast<uint64_t>(size.width) * size.height <= PTRDIFF_MAX / sizeof(Pixel);
    if (!fits) throw std::bad_alloc();
    if (size.area() == 0) return;
    pixels_.reset(static_cast<Pixel*>(std::malloc(size.area() * sizeof(Pixel))));
    if (!pixels_) throw std::bad_alloc();
  }

  Image(Size size, Pixel value) : Image(size) { std::fill(begin(), end(), value); }

  /// Takes over memory from `malloc`, such as a decoder's output.
  static Image adopt(Size size, Pixel* pixels) {
    Image image;
    image.size_ = size;
    image.pixels_.reset(pixels);
    return image;
  }

  static Image copyOf(Size size, const Pixel* pixels) {
    Image image(size);
    std::copy_n(pixels, size.area(), image.begin());
    return image;
  }

  /// Gives up the memory, which must then be adopted or freed.
  Pixel* release() { return pixels_.release(); }

  Image clone() const { return copyOf(size_, data()); }

  Size size() const { return size_; }
  int width() const { return size_.width; }
  int height() const { return size_.height; }
  size_t area() const { return size_.area(); }
  bool empty() const { return !pixels_; }

  Pixel* data() { return pixels_.get(); }
  const Pixel* data() const { return pixels_.get(); }
  Pixel* begin() { return data(); }
  const Pixel* begin() const { return data(); }
  Pixel* end() { return data() + area(); }
  const Pixel* end() const { return data() + area(); }
  std::span<Pixel> pixels() { return {data(), area()}; }
  std::span<const Pixel> pixels() const { return {data(), area()}; }
  Pixel* row(int y) { return data() + static_cast<size_t>(y) * width(); }
  const Pixel* row(int y) const { return data() + static_cast<size_t>(y) * width(); }
  Pixel& operator[](size_t index) { return data()[index]; }
  const Pixel& operator[](size_t index) const { return data()[index]; }
  Pixel& operator()(int x, int y) { return row(y)[x]; }
  const Pixel& operator()(int x, int y) const { return row(y)[x]; }

 private:
  struct Free {
    void operator()(Pixel* pixels) const { std::free(pixels); }
  };

  Size size_;
  std::unique_ptr<Pixel, Free> pixels_;
};

using Photo = Image<Rgba>;
using Map = Image<float>;

}  // namespace rgbd
