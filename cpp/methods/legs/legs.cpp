#include "methods/legs/legs.h"

#include <cstring>

#include "base/stopwatch.h"
#include "methods/common/patches.h"
#include "methods/legs/features.h"
#include "methods/pixel_fusion/pixel_fusion.h"
#include "network/batches.h"

namespace rgbd::legs {
namespace {

constexpr std::string_view kLocalGraph = "estimate";
constexpr std::string_view kGlobalGraph = "search";
constexpr int kBestCandidates = 16;

/// Each candidate's predicted precision times its predicted overlap.
std::vector<float> scoreCandidates(Network& network, std::span<const Features> features) {
  constexpr int kBatch = 64;
  network.expectShapes({{kFeatureCount, 1, 1}}, {{2, 1, 1}}, kGlobalGraph);
  Runner& runner = network.runner(kBatch, kGlobalGraph, Layout::Pixels);
  std::vector<float> scores(features.size());
  runInBatches(
      runner, kBatch, static_cast<int>(features.size()),
      [&](int candidate, int item) {
        std::memcpy(runner.input(0, item).data(), &features[candidate], sizeof(Features));
      },
      [&](int candidate, int item) {
        scores[candidate] = runner.output(0, item)[0] * runner.output(0, item)[1];
      });
  return scores;
}

Map findObjects(const MethodInput& input, const Map& localMap) {
  const Proposals proposals = proposeObjects(input.scene());
  stopwatch::lap("regions");
  const std::vector<float> local = averageByRegion(proposals.patches, localMap);
  const std::vector<float> refined = input.isOn("refinement") ? refine(proposals, local) : local;
  if (!input.isOn("globalSearch")) return paintRegions(proposals.patches, refined);

  const std::vector<float> scores = scoreCandidates(
      input.network(), describeCandidates(input.scene(), proposals, local, refined));
  return paintRegions(proposals.patches, sumBest(proposals, scores, kBestCandidates));
}

}  // namespace

Map estimateLocally(Network& network, const Scene& scene) {
  const Shape in = network.graph(kLocalGraph).inputShape();
  const Shape out = network.graph(kLocalGraph).outputShape();
  network.expectShapes({{3, in.height, in.width}}, {{1, out.height, out.width}}, kLocalGraph);
  Runner& runner = network.runner(1, kLocalGraph, Layout::Pixels);
  pixel_fusion::writeColors(scene, {in.width, in.height}, runner.input());
  runner.run();
  return pixel_fusion::toProbabilities(runner.output(), out, scene.size());
}

Map detect(MethodInput& input) {
  Map map = estimateLocally(input.network(), input.scene());
  if (input.isOn("refinement") || input.isOn("globalSearch")) map = findObjects(input, map);
  scaleToPeak(map.pixels());
  return map;
}

}  // namespace rgbd::legs
