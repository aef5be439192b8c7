#include "outputs/masks.h"

#include "outputs/png.h"
#include "rgbd/error.h"

namespace rgbd {

Image<uint8_t> drawMask(const SalientObject& object) {
  const Box& box = object.box;
  Image<uint8_t> mask({box.width, box.height}, 0);
  for (const auto& [y, begin, end] : object.shape) {
    std::fill_n(&mask(begin - box.x, y - box.y), end - begin, 255);
  }
  return mask;
}

void expectWithin(const ObjectMask& object, Size map) {
  const auto [width, height] = object.levels.size();
  const bool isWithin = object.left >= 0 && object.top >= 0 && width <= map.width - object.left &&
                        height <= map.height - object.top;
  if (isWithin) return;
  throw Error(ErrorCode::SizeMismatch, "The object's box does not lie within the " + map.text() +
                                           " map. Give the map that it was found in.");
}

std::vector<uint8_t> encodeLabelPicture(std::span<const ObjectMask> objects, Size size) {
  int highest = 0;
  for (const ObjectMask& object : objects) {
    expectWithin(object, size);
    highest = std::max(highest, object.id);
  }
  if (highest > UINT16_MAX) {
    throw Error(ErrorCode::TooLarge,
                "A PNG file cannot hold an object's number above 65535. Split the sequence.");
  }
  const bool isWide = highest > UINT8_MAX;
  const size_t pixelBytes = isWide ? 2 : 1;

  const auto readRow = [&](int y, std::span<uint8_t> row) {
    std::ranges::fill(row, 0);
    for (const auto& [id, left, top, mask] : objects) {
      if (y < top || y >= top + mask.height()) continue;
      for (int x = 0; x < mask.width(); ++x) {
        if (mask(x, y - top) == 0) continue;
        const std::span pixel = row.subspan((left + x) * pixelBytes, pixelBytes);
        if (isWide) pixel.front() = id >> 8;
        pixel.back() = id & UINT8_MAX;
      }
    }
  };
  return encodePng(size, isWide ? PngColor::WideGray : PngColor::Gray, readRow);
}

}  // namespace rgbd
