// Whatever is accepted as depth gives nearness between 0 and 1, with no hole left.
#include "decode/decode.h"
#include "picture/open.h"
#include "picture/roles.h"
#include "scene/nearness.h"

using namespace rgbd;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t length) {
  const File file{{bytes, length}, {"file"}};
  try {
    // Compressed files would lose most changes to their checksums.
    const std::string format = formatOf(file);
    if (format == "jpeg" || format == "png") return -1;
    // The file is its own photo where it can be, said to have been turned, so that they are fitted.
    Raster raster = decodeRaster(file);
    if (raster.size().area() > 100'000) return -1;
    const RoleClues clues = readClues(decodeRaster(file));
    guessRoles(std::array{&clues, &clues});
    Raster photo =
        raster.white > 0 ? decodeRaster(file) : Raster{Photo(raster.size(), Rgba{9, 9, 9, 255})};
    photo.orientation = 1 + static_cast<int>(length % 8);
    const Picture picture = openPicture(std::move(photo), std::move(raster));
    const Nearness nearness = makeNearness(*picture.depth(), {20, 15});
    const auto isInRange = [](float value) { return value >= 0 && value <= 1.001f; };
    if (!std::ranges::all_of(nearness.values, isInRange)) std::abort();
  } catch (const Error&) {
    return 0;
  } catch (const std::bad_alloc&) {
    return 0;
  }
  return 0;
}
