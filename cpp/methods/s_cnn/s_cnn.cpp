#include "methods/s_cnn/s_cnn.h"

#include "base/simd.h"
#include "base/stopwatch.h"
#include "methods/common/patches.h"
#include "methods/s_cnn/sequences.h"

namespace rgbd::s_cnn {
namespace {

/// The probability of each region being salient.
std::vector<float> scoreRegions(Network& network, const Regions& regions) {
  constexpr int kBatch = 16;
  Runner& runner = network.runner(kBatch, Network::kForward, Layout::Pixels);
  std::vector<float> scores(regions.count());
  for (int first = 0; first < regions.count(); first += kBatch) {
    const int batch = std::min(kBatch, regions.count() - first);
    for (int i = 0; i < batch; ++i) {
      writeSequences(regions, first + i, runner.input(0, i), runner.input(1, i));
    }
    runner.run();
    for (int i = 0; i < batch; ++i) scores[first + i] = runner.output(0, i)[0];
  }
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
