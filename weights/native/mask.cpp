// Masks for training, read as they are for scoring. See training/folder.py.
#include "metrics/mask.h"

#include "guard.h"

using namespace rgbd;

/// `kind` is "L" or "RGBA" for bytes, and "integer" or "float" for one float to a pixel.
extern "C" const char* readMask(const void* samples, const char* kind, int width, int height,
                                float* mask) {
  return guarded([&] {
    const Size size{width, height};
    const std::string_view name = kind;
    Raster raster{.name = {"mask"}};
    if (name == "L") {
      raster.samples = Image<uint8_t>::copyOf(size, static_cast<const uint8_t*>(samples));
    } else if (name == "RGBA") {
      raster.samples = Photo::copyOf(size, static_cast<const Rgba*>(samples));
    } else {
      raster.samples = Map::copyOf(size, static_cast<const float*>(samples));
      raster.white = 0;
      raster.isFloat = name == "float";
    }
    std::ranges::copy(metrics::toMask(std::move(raster)), mask);
  });
}
