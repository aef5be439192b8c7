#include "outputs/label_picture.h"

#include "base/error.h"
#include "outputs/png.h"

namespace rgbd {

std::vector<uint8_t> encodeLabelPicture(std::span<const NumberedMask> objects, Size size) {
  int highest = 0;
  for (const NumberedMask& object : objects) highest = std::max(highest, object.number);
  if (highest > UINT16_MAX) {
    throw Error(ErrorCode::TooLarge,
                "A PNG file cannot hold an object's number above 65535. Split the sequence.");
  }
  const bool isWide = highest > UINT8_MAX;
  const size_t pixelBytes = isWide ? 2 : 1;

  const auto readRow = [&](int y, std::span<uint8_t> row) {
    std::ranges::fill(row, 0);
    for (const auto& [number, left, top, mask] : objects) {
      if (y < top || y >= top + mask.height()) continue;
      for (int x = 0; x < mask.width(); ++x) {
        if (mask(x, y - top) == 0) continue;
        const std::span pixel = row.subspan((left + x) * pixelBytes, pixelBytes);
        if (isWide) pixel.front() = number >> 8;
        pixel.back() = number & UINT8_MAX;
      }
    }
  };
  return encodePng(size, isWide ? PngColor::WideGray : PngColor::Gray, readRow);
}

}  // namespace rgbd
