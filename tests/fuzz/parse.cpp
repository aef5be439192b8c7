// Any bytes either decode or throw an Error. The seeds decide which parser gets the attention.
#include "decode/decode.h"
#include "decode/jpeg.h"

using namespace rgbd;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t length) {
  const File file{{bytes, length}, {"file"}};
  try {
    if (formatOf(file) == "jpeg") {
      const JpegLayout layout = readJpegLayout(file);
      findAppendedJpegs(file, layout);
      // A large size is legal, and would only slow the search.
      if (layout.size.area() > 100'000) return 0;
    }
    // As in the package, where the decoder may take the bytes over.
    auto storage = Image<uint8_t>::copyOf({static_cast<int>(length), 1}, bytes);
    const File copy{storage.pixels(), file.name};
    toPhoto(decodeRaster(copy, {}, std::move(storage)));
  } catch (const Error&) {
    return 0;
  } catch (const std::bad_alloc&) {
    return 0;
  }
  return 0;
}
