#include "methods/pixel_fusion/pixel_fusion.h"

#include "base/resize.h"
#include "base/simd.h"
#include "methods/confidence.h"

namespace rgbd::pixel_fusion {

void writeColors(const Scene& scene, Size size, std::span<float> planes) {
  const Photo color = resize(scene.color(), size);
  for (int channel = 0; channel < 3; ++channel) {
    // Taking a pixel as one word lets the compiler convert four at a time.
    std::ranges::transform(color, &planes[channel * size.area()], [channel](const Rgba& pixel) {
      return static_cast<float>(simd::load<int32_t>(&pixel) >> (8 * channel) & 255) * (2.0f / 255) -
             1;
    });
  }
}

void writeInput(const Scene& scene, Size size, std::span<float> planes) {
  const size_t area = size.area();
  writeColors(scene, size, planes);
  // Flat depth says nothing, and would only mislead.
  if (!scene.hasDepth() || scene.relief() == 0) {
    std::ranges::fill(planes.subspan(3 * area), 0);
    return;
  }
  std::ranges::transform(resize(scene.nearness(), size), &planes[3 * area],
                         [](float nearness) { return 2 * nearness - 1; });
  std::ranges::fill(planes.subspan(4 * area), 1);
}

Map toProbabilities(std::span<const float> logits, Shape shape, Size size) {
  Map map = resize(Map::copyOf({shape.width, shape.height}, logits.data()), size);
  simd::transform(map.data(), map.area(), simd::sigmoid);
  return map;
}

Map detect(MethodInput& input) {
  Network& network = input.network();
  const Shape in = network.graph().inputShape();
  const Shape out = network.graph().outputShape();
  network.expectShapes({{kInputPlanes, in.height, in.width}}, {{1, out.height, out.width}});

  Runner& runner = network.runner();
  writeInput(input.scene(), {in.width, in.height}, runner.input());
  runner.run();
  return toProbabilities(runner.output(), out, input.scene().size());
}

float confidence(MethodInput& /*input*/, const Map& map) {
  constexpr Doubts kWeights{0.571f, -0.490f, -1.083f, -0.191f, 0.048f, 0.235f, -0.010f, 0};
  return expectedOverlap(readDoubts(map), kWeights);
}

}  // namespace rgbd::pixel_fusion
