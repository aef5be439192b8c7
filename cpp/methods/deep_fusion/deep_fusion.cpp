#include "methods/deep_fusion/deep_fusion.h"

#include <cmath>

#include "base/stopwatch.h"
#include "methods/deep_fusion/features.h"
#include "network/batches.h"

namespace rgbd::deep_fusion {

std::vector<float> classify(Network& network, int count, const InputWriter& writeInput) {
  constexpr int kBatch = 4;
  Runner& runner = network.runner(kBatch);
  std::vector<float> probabilities(count);
  runInBatches(
      runner, kBatch, count,
      [&](int region, int item) { writeInput(region, runner.input(0, item)); },
      [&](int region, int item) {
        const std::span<const float> logits = runner.output(0, item);
        probabilities[region] = 1 / (1 + std::exp(logits[0] - logits[1]));
      });
  return probabilities;
}

Map detect(MethodInput& input) {
  Network& network = input.network();
  network.expectShapes({{kPlanes, kSide, kSide}}, {{2, 1, 1}});
  const Regions& regions = input.fineRegions();
  stopwatch::lap("regions");
  return paintRegions(regions,
                      classify(network, kRegions, [&](int region, std::span<float> planes) {
                        writeFeatures(regions, region, planes.first<kFeatureSize>());
                      }));
}

}  // namespace rgbd::deep_fusion
