#include "methods/confidence.h"

#include "guard.h"

using namespace rgbd;

/// `second` may be null.
extern "C" const char* readMapDoubts(const float* map, const float* second, int width, int height,
                                     float* doubts) {
  return guarded([&] {
    const Size size{width, height};
    const Map other = second != nullptr ? Map::copyOf(size, second) : Map();
    std::ranges::copy(readDoubts(Map::copyOf(size, map), other.empty() ? nullptr : &other), doubts);
  });
}
