#include "outputs/framing.h"

#include <cmath>

#include "base/boxes.h"
#include "base/resize.h"
#include "rgbd/error.h"

namespace rgbd {
namespace {

Box visiblePart(const Photo& cut) {
  const Box visible = boxAround(cut, [](Rgba pixel) { return pixel.a > 0; });
  if (visible.width == 0) {
    throw Error(ErrorCode::InvalidArgument,
                "Nothing stands out, so there is nothing to trim to. Choose an object with a box "
                "or a point, or leave trim out.");
  }
  return visible;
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
  paste(cut, (size.width - cut.width()) / 2, (size.height - cut.height()) / 2, canvas);
  return canvas;
}

}  // namespace

double scaleFor(Size kept, const Framing& framing) {
  const double around = 2 * marginAround(kept, framing);
  const double width = kept.width + around;
  const double height = kept.height + around;
  if (framing.size) return std::min(framing.size->width / width, framing.size->height / height);
  return std::min(1.0, framing.longerSide / std::max(width, height));
}

Size scaledSize(Size kept, const Framing& framing) {
  return scaled(kept.width, kept.height, scaleFor(kept, framing));
}

Photo frame(Photo cut, const Framing& framing) {
  if (framing.margin) cut = partOf(cut, visiblePart(cut));
  const Size kept = cut.size();
  const double around = 2 * marginAround(kept, framing);
  const Size whole =
      framing.size ? *framing.size
                   : scaled(kept.width + around, kept.height + around, scaleFor(kept, framing));
  if (const Size size = scaledSize(kept, framing); size != kept) cut = resizeWithAlpha(cut, size);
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
