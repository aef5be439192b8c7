// Whatever is accepted as depth gives nearness between 0 and 1, with no hole left.
#include "decode/decode.h"
#include "picture/open.h"
#include "scene/nearness.h"

using namespace rgbd;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t length) {
  const File file{{bytes, length}, {"file"}};
  try {
    // Compressed files would lose most changes to their checksums.
    const std::string format = formatOf(file);
    if (format == "jpeg" || format == "png") return -1;
    const Nearness nearness = makeNearness(openDepth(decodeRaster(file)), {20, 15});
    const auto isInRange = [](float value) { return value >= 0 && value <= 1.001f; };
    if (!std::ranges::all_of(nearness.values, isInRange)) std::abort();
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
