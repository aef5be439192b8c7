// What the edges networks see, made as it is for users. See training/edges/native.py.
#include "guard.h"
#include "matting/blocks.h"
#include "pipeline/detect.h"

using namespace rgbd;
using namespace rgbd::matting;

extern "C" {

/// The features of `count` windows on a square photo, from a square alpha of any size. `nearness`
/// may be null, and has the photo's size.
const char* edgesFeatures(const Rgba* color, const float* nearness, int side, const uint8_t* rough,
                          int roughSide, const Window* windows, int count, float* features) {
  return guarded([&] {
    const Size size{side, side};
    const Photo photo = Photo::copyOf(size, color);
    const Depth values{nearness != nullptr ? Map::copyOf(size, nearness) : Map{}, Near::High};
    const Depth* depth = nearness != nullptr ? &values : nullptr;
    Alpha alpha = Alpha::copyOf({roughSide, roughSide}, rough);
    const Photo reduced = alpha.size() == size ? photo.clone() : resize(photo, alpha.size());
    const Evidence evidence(Level(reduced, 255, depth), std::move(alpha));
    const Level level(photo, 255, depth);
    for (const Window window : std::span(windows, count)) {
      const size_t values = static_cast<size_t>(kFeatures) * window.side * window.side;
      writeFeatures(level, evidence, window, {features, values});
      features += values;
    }
  });
}

/// The network lasts as long as the process.
const char* openNetwork(const uint8_t* file, size_t fileSize, Network** network) {
  return guarded([&] { *network = new Network({file, fileSize}); });
}

/// The map that `detect` gives with this network.
const char* detectInPhoto(Network* network, const Rgba* color, int width, int height, float* map) {
  return guarded([&] {
    const Picture picture(UprightPhoto{Photo::copyOf({width, height}, color)});
    std::ranges::copy(detect(findMethod(network->method()), picture, {.network = network}), map);
  });
}
}
