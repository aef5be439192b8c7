#include "methods/pixel_fusion/pixel_fusion.h"

#include <utility>

#include "base/color.h"
#include "base/resize.h"
#include "methods/confidence.h"

namespace rgbd::pixel_fusion {

namespace {

/// Red, green and blue from −1 to 1, in the first three lanes.
simd::Floats centered(Rgba pixel) {
  return colorOf(pixel) * simd::splat(2.0f / 255) - simd::splat(1);
}

/// The scene's own, if it has the size.
template <class Pixels>
auto atSize(const Pixels& pixels, Size size, Pixels& resized) {
  if (pixels.size() == size) return pixels.pixels();
  resized = resize(pixels, size);
  return std::as_const(resized).pixels();
}

}  // namespace

void writeColors(const Scene& scene, Size size, std::span<float> input) {
  Photo resized;
  float* to = input.data();
  for (const Rgba pixel : atSize(scene.color(), size, resized)) {
    const simd::Floats color = centered(pixel);
    for (int channel = 0; channel < 3; ++channel) *to++ = color[channel];
  }
}

void writeInput(const Scene& scene, Size size, std::span<float> input) {
  Photo resizedColor;
  Map resizedNearness;
  const Rgba* color = atSize(scene.color(), size, resizedColor).data();
  // Flat depth says nothing, and would only mislead.
  const float* nearness = scene.hasDepth() && scene.relief() != 0
                              ? atSize(scene.nearness(), size, resizedNearness).data()
                              : nullptr;
  float* to = input.data();
  for (size_t i = 0, area = size.area(); i < area; ++i, to += kInputPlanes) {
    simd::store(to, centered(color[i]));
    to[3] = nearness != nullptr ? 2 * nearness[i] - 1 : 0;
    to[4] = nearness != nullptr ? 1 : 0;
  }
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

  Runner& runner = network.runner(1, Network::kForward, Layout::Pixels);
  writeInput(input.scene(), {in.width, in.height}, runner.input());
  runner.run();
  return toProbabilities(runner.output(), out, input.scene().size());
}

float confidence(MethodInput& /*input*/, const Map& map) {
  constexpr Doubts kWeights{0.737f, -1.059f, -0.925f, -0.603f, -0.034f, 0.249f, 0.241f, 0};
  return expectedOverlap(readDoubts(map), kWeights);
}

}  // namespace rgbd::pixel_fusion
