#include "methods/pixel_fusion/pixel_fusion.h"

#include "guard.h"

using namespace rgbd;

/// The network's input for a picture that already has its size. `nearness` may be null, and may
/// have any scale and NaN for holes.
extern "C" const char* pixelFusionInput(const Rgba* color, const float* nearness, int side,
                                        float* input) {
  return guarded([&] {
    const Size size{side, side};
    Nearness scaled;
    if (nearness != nullptr) scaled = makeNearness({Map::copyOf(size, nearness), Near::High}, size);
    const Scene scene(Photo::copyOf(size, color), std::move(scaled));
    pixel_fusion::writeInput(scene, size, {input, pixel_fusion::kInputPlanes * size.area()});
  });
}
