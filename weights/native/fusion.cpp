// Maps and cuts for training, made as they are for users. See training/fusion.
#include "fusion/map_sets.h"
#include "fusion/trained.h"
#include "guard.h"
#include "pipeline/detect.h"

using namespace rgbd;

extern "C" {

/// Writes the fundamental and then the sophisticated maps, at half the scene's size.
const char* writeMapSets(const Scene* scene, float* planes) {
  return guarded([&] {
    std::vector<Map> maps = fusion::fundamentalMaps(*scene);
    for (const std::string_view name : fusion::kSophisticatedMaps) {
      maps.push_back(detectInScene(findMethod(name), Picture(*scene), {}));
    }
    for (const Map& half : fusion::halveEach(maps)) planes = std::ranges::copy(half, planes).out;
  });
}

const char* labelByCrf(const float* planes, int count, int height, int width, const float* weights,
                       const float* biases, float* labels) {
  return guarded([&] {
    const Size size{width, height};
    std::vector<Map> maps(count);
    for (int m = 0; m < count; ++m) maps[m] = Map::copyOf(size, planes + m * size.area());
    std::ranges::copy(fusion::labelByCrf(maps, {weights, 2 * maps.size()}, {biases, 2}), labels);
  });
}
}
