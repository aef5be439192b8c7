#include "decode/file.h"

namespace rgbd {

void InputName::fail(ErrorCode code, const std::string& predicate) const {
  throw Error(code, "The " + text + " " + predicate);
}

void InputName::failCutShort() const {
  fail(ErrorCode::DamagedFile, "is cut short. Copy or download it again.");
}

void InputName::failDamaged(const std::string& cause) const {
  fail(ErrorCode::DamagedFile, "is damaged or cut short (" + cause + "). Save or copy it again.");
}

Size InputName::checkSize(double width, double height) const {
  if (!(width >= 1 && height >= 1)) failDamaged("it has no pixels");
  if (width * height > kMostPixels) {
    const auto digits = [](double side) {
      return std::to_string(static_cast<uint64_t>(std::min(side, 1e18)));
    };
    fail(ErrorCode::TooLarge, "is " + digits(width) + "×" + digits(height) +
                                  ", over the limit of 120 megapixels. Use a smaller copy.");
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

Bytes File::slice(uint64_t offset, uint64_t length) const {
  if (offset > bytes.size() || length > bytes.size() - offset) name.failCutShort();
  return bytes.subspan(offset, length);
}

}  // namespace rgbd
