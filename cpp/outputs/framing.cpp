#include "outputs/framing.h"

#include <cmath>

#include "base/alpha.h"
#include "decode/file.h"
#include "outputs/crop.h"

namespace rgbd {
namespace {

Box visiblePart(const Photo& cut) {
  int left = cut.width(), top = cut.height(), right = 0, bottom = 0;
  for (int y = 0; y < cut.height(); ++y) {
    const std::span row(cut.row(y), cut.width());
    const auto isVisible = [](Rgba pixel) { return pixel.a > 0; };
    const auto first = std::ranges::find_if(row, isVisible);
    if (first == row.end()) continue;
    left = std::min(left, static_cast<int>(first - row.begin()));
    right = std::max(
        right, static_cast<int>(row.rend() - std::find_if(row.rbegin(), row.rend(), isVisible)));
    top = std::min(top, y);
    bottom = y + 1;
  }
  if (bottom == 0) {
    throw Error(ErrorCode::InvalidArgument,
                "Nothing stands out, so there is nothing to trim to. Choose an object with a box "
                "or a point, or leave trim out.");
  }
  return {left, top, right - left, bottom - top};
}

double marginAround(Size kept, const Framing& framing) {
  return std::round(framing.margin.value_or(0) * std::max(kept.width, kept.height));
}

Size scaled(double width, double height, double scale) {
  const auto side = [=](double length) { return std::max(1.0, std::round(length * scale)); };
  if (side(width) * side(height) > kMostPixels) {
    throw Error(ErrorCode::TooLarge,
                "With its margin, the cut-out would be over the limit of 120 megapixels. Give a "
                "smaller margin, or maxSize.");
  }
  return {static_cast<int>(side(width)), static_cast<int>(side(height))};
}

Photo centered(Photo cut, Size size) {
  if (cut.size() == size) return cut;
  Photo canvas(size, Rgba{});
  const int left = (size.width - cut.width()) / 2;
  const int top = (size.height - cut.height()) / 2;
  for (int y = 0; y < cut.height(); ++y)
    std::copy_n(cut.row(y), cut.width(), &canvas(left, top + y));
  return canvas;
}

}  // namespace

double Framing::scaleFor(Size kept) const {
  const double around = 2 * marginAround(kept, *this);
  const double width = kept.width + around;
  const double height = kept.height + around;
  if (size) return std::min(size->width / width, size->height / height);
  return std::min(1.0, longerSide / std::max(width, height));
}

Size Framing::scaledSize(Size kept) const {
  return scaled(kept.width, kept.height, scaleFor(kept));
}

Photo frame(Photo cut, const Framing& framing) {
  if (framing.margin) cut = partOf(cut, visiblePart(cut));
  const Size kept = cut.size();
  const double around = 2 * marginAround(kept, framing);
  const Size whole =
      framing.size ? *framing.size
                   : scaled(kept.width + around, kept.height + around, framing.scaleFor(kept));
  if (const Size size = framing.scaledSize(kept); size != kept) cut = resizeWithAlpha(cut, size);
  cut = centered(std::move(cut), whole);
  if (const std::optional<Rgba> ground = framing.background) {
    for (Rgba& pixel : cut) {
      if (pixel.a < 255) pixel = pixel.a == 0 ? *ground : over(pixel, *ground);
    }
  }
  return cut;
}

Photo takePhoto(Picture&& picture, Size size) {
  if (size != picture.size()) return resizeWithAlpha(picture.photo(), size);
  return std::move(picture).intoPhoto();
}

}  // namespace rgbd
