#include "methods/s_cnn/s_cnn.h"

#include "base/simd.h"
#include "base/stopwatch.h"
#include "methods/common/patches.h"
#include "methods/s_cnn/sequences.h"
#include "network/batches.h"

namespace rgbd::s_cnn {
namespace {

/// The probability of each region being salient.
std::vector<float> scoreRegions(Network& network, const Regions& regions) {
  constexpr int kBatch = 16;
  Runner& runner = network.runner(kBatch, Network::kForward, Layout::Pixels);
  std::vector<float> scores(regions.count());
  runInBatches(
      runner, kBatch, regions.count(),
      [&](int region, int item) {
        writeSequences(regions, region, runner.input(0, item), runner.input(1, item));
      },
      [&](int region, int item) { scores[region] = runner.output(0, item)[0]; });
  simd::transform(scores.data(), scores.size(), simd::sigmoid);
  return scores;
}

}  // namespace

Map detect(MethodInput& input) {
  Network& network = input.network();
  network.expectShapes({kUniqueness, kDistribution}, {{1, 1, 1}});

  Map map(input.scene().size(), 0);
  const std::span<const int> scales = kScales;
  for (const int count : input.isOn("multiscale") ? scales : scales.last(1)) {
    const Regions regions = cutAtScale(input.scene(), count);
    stopwatch::lap("regions");
    const Map scores = paintRegions(regions, scoreRegions(network, regions));
    std::ranges::transform(map, scores, map.begin(), std::plus{});
  }
  scaleToPeak(map.pixels());
  return map;
}

}  // namespace rgbd::s_cnn
