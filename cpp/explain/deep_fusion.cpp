#include "explain/deep_fusion.h"

#include "base/values.h"
#include "methods/deep_fusion/deep_fusion.h"
#include "methods/deep_fusion/features.h"
#include "regions/graph.h"

namespace rgbd::explain {
namespace {

using deep_fusion::kRegions;
using deep_fusion::Plane;

void writeCues(const Regions& regions, int region, Cues cues, std::span<float> planes) {
  deep_fusion::writeFeatures(regions, region, planes.first<deep_fusion::kFeatureSize>());
  const auto clear = [&](Plane plane, size_t first = 0) {
    std::ranges::fill(planes.subspan(size_t{plane} * kRegions + first, kRegions - first), 0);
  };
  if (!cues.depth) {
    clear(Plane::LocalDepth);
    clear(Plane::GlobalDepth);
    clear(Plane::Border, kRegions / 2);
  }
  if (!cues.border) clear(Plane::Border);
  if (!cues.compactness) clear(Plane::Compactness);
}

}  // namespace

std::vector<float> classifyRegions(Network& network, const Regions& regions, Cues cues) {
  std::vector<float> probabilities = deep_fusion::classify(
      network, kRegions,
      [&](int region, std::span<float> planes) { writeCues(regions, region, cues, planes); });
  for (int region = 0; region < kRegions; ++region) {
    if (regions.area[region] == 0) probabilities[region] = 0;
  }
  return probabilities;
}

Classification classifyScene(Network& network, const Regions& regions) {
  return {deep_fusion::borderRegions(), classifyRegions(network, regions, {})};
}

std::vector<Activation> traceNetwork(Network& network, const Regions& regions, int region,
                                     Cues cues) {
  Runner& runner = network.runner(1);
  const std::span<float> input = runner.input();
  writeCues(regions, region, cues, input);
  std::vector<Activation> trace{
      {"features", network.graph().inputShape(), {input.begin(), input.end()}}};
  runner.run([&](const Layer& layer, std::span<const float> planes) {
    trace.push_back({layer.name, layer.shape, {planes.begin(), planes.end()}});
  });
  return trace;
}

PropagationTrace tracePropagation(const Regions& regions, std::span<const float> probabilities,
                                  const PropagationSettings& settings) {
  const Map map = paintRegions(regions, probabilities);
  const std::vector<float> scores = averageByRegion(regions, map);
  PropagationTrace trace{seedBand(scores), chooseSeeds(regions, scores)};
  const auto keep = [&](std::span<const float> shares, double residual) {
    trace.iterations.push_back({{shares.begin(), shares.end()}, residual});
  };
  trace.shareBand = shareBand(regions, propagate(regions, trace.seeds, settings, keep));
  Map finished = propagate(regions, map, settings);
  stretch(finished.pixels());
  trace.saliency = averageByRegion(regions, finished);
  return trace;
}

std::vector<Edge> edgesOf(const Regions& regions, int region, const PropagationSettings& settings) {
  const Graph graph = twoRings(adjacentRegions(regions));
  std::vector<Edge> edges;
  for (const int other : graph[region]) {
    edges.push_back({other, affinity(regions, region, other, settings)});
  }
  return edges;
}

}  // namespace rgbd::explain
