#include "fusion/trained.h"

#include <cmath>

#include "methods/common/patches.h"
#include "methods/deep_fusion/deep_fusion.h"
#include "regions/max_flow.h"
#include "rgbd/error.h"

namespace rgbd::fusion {
namespace {

constexpr int kPatchSide = 32;

/// There is no photo to cut up, so the maps take turns to be mixed into the channels of one.
Regions regionsOf(std::span<const Map> maps) {
  constexpr int kRegions = 1024;
  constexpr float kCompactness = 20;
  const auto mix = [&](size_t pixel, size_t first) {
    float total = 0;
    float count = 0;
    for (size_t m = first; m < maps.size(); m += 3, ++count) total += maps[m][pixel];
    return static_cast<uint8_t>(255 * std::clamp(total / std::max(count, 1.0f), 0.0f, 1.0f));
  };
  Photo photo(maps.front().size());
  for (size_t i = 0; i < photo.area(); ++i) photo[i] = {mix(i, 0), mix(i, 1), mix(i, 2), 255};
  return makePatches(Scene(std::move(photo), Nearness{}), kRegions, kCompactness);
}

/// Writes the square around a pixel from each map in turn, with 0 beyond the edges.
void writePatches(std::span<const Map> maps, int centerX, int centerY, std::span<float> planes) {
  std::ranges::fill(planes, 0);
  const int left = centerX - kPatchSide / 2;
  const int top = centerY - kPatchSide / 2;
  const int first = std::max(left, 0);
  const int length = std::min(left + kPatchSide, maps.front().width()) - first;
  for (int m = 0; m < std::ssize(maps); ++m) {
    for (int y = std::max(top, 0); y < std::min(top + kPatchSide, maps[m].height()); ++y) {
      std::copy_n(&maps[m](first, y), length,
                  &planes[(m * kPatchSide + y - top) * kPatchSide + first - left]);
    }
  }
}

}  // namespace

std::vector<Map> halveEach(std::span<const Map> maps) {
  std::vector<Map> halves(maps.size());
  std::ranges::transform(maps, halves.begin(), halve);
  return halves;
}

Map labelByCrf(std::span<const Map> maps, std::span<const float> weights,
               std::span<const float> biases) {
  Map labels(maps.front().size());
  const int count = static_cast<int>(labels.area());
  MaxFlow graph(count, 2 * labels.area());
  const auto link = [&](int i, int j) {
    float cost = biases[1];
    for (size_t m = 0; m < maps.size(); ++m) {
      cost += weights[maps.size() + m] * std::abs(maps[m][i] - maps[m][j]);
    }
    if (cost > 0) graph.link(i, j, cost);
  };
  for (int i = 0; i < count; ++i) {
    float gain = biases[0];
    for (size_t m = 0; m < maps.size(); ++m) gain += weights[m] * maps[m][i];
    graph.addGain(i, gain);
    if (i % labels.width() > 0) link(i, i - 1);
    if (i >= labels.width()) link(i, i - labels.width());
  }
  graph.cut();
  for (int i = 0; i < count; ++i) labels[i] = graph.isChosen(i) ? 1 : 0;
  return labels;
}

Map fuseCrf(std::span<const Map> maps, const Network& network) {
  network.expectShapes({{static_cast<int>(maps.size()), 1, 1}}, {{2, 1, 1}});
  const Layer& layer = network.graph().layers.back();
  // Anything else could overflow the flow's sums, and with a NaN in them the cut would not end.
  const auto isModest = [](float weight) { return std::abs(weight) < 1e6f; };
  if (layer.weights.size() != 2 * maps.size() || !std::ranges::all_of(layer.weights, isModest) ||
      !std::ranges::all_of(layer.bias, isModest)) {
    throw Error(ErrorCode::InvalidWeights, "The weights file does not hold the weights of a CRF.");
  }
  return labelByCrf(halveEach(maps), layer.weights, layer.bias);
}

Map fuseCnn(std::span<const Map> maps, Network& network) {
  network.expectShapes({{static_cast<int>(maps.size()), kPatchSide, kPatchSide}}, {{2, 1, 1}});
  const Regions regions = regionsOf(maps);
  const std::vector<Map> halves = halveEach(maps);
  const auto writeInput = [&](int region, std::span<float> planes) {
    const auto [x, y] = centerPixel(regions, region);
    writePatches(halves, x / 2, y / 2, planes);
  };
  return paintRegions(regions, deep_fusion::classify(network, regions.count(), writeInput));
}

}  // namespace rgbd::fusion
