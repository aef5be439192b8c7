#include "methods/common/priors.h"

#include <numeric>

#include "base/simd.h"
#include "base/values.h"
#include "methods/common/patches.h"

namespace rgbd {
namespace {

/// The mean over patches of the distance to the most alike of those linked to each.
float meanLeastDistance(const Regions& patches, const Graph& graph) {
  float total = 0;
  for (int i = 0; i < patches.count(); ++i) {
    float least = graph[i].empty() ? 0 : INFINITY;
    for (const int j : graph[i]) least = std::min(least, featureDistance(patches, i, j));
    total += least;
  }
  return total / static_cast<float>(patches.count());
}

float geodesicSigma(const Regions& patches, const Graph& adjacent) {
  std::vector<float> distances{0};
  for (int i = 0; i < patches.count(); ++i) {
    for (const int j : adjacent[i]) distances.push_back(featureDistance(patches, i, j));
  }
  const auto top = std::span(distances).last(distances.size() / 100 + 1);
  std::ranges::nth_element(distances, distances.end() - std::ssize(top));
  const float strongest = std::reduce(top.begin(), top.end()) / static_cast<float>(top.size());
  return std::clamp(std::min(3 * meanLeastDistance(patches, adjacent), strongest / 10), 5.f, 10.f);
}

}  // namespace

// Each link is relaxed for all destinations at once.
Map geodesics(const Regions& patches, const Graph& graph, float allowance, float limit) {
  const int count = patches.count();
  Map paths({(count + simd::kLanes - 1) / simd::kLanes * simd::kLanes, count}, limit);
  for (int i = 0; i < count; ++i) paths(i, i) = 0;

  std::vector<int> changedAt(count, 0);
  std::vector<int> visitedAt(count, 0);
  int time = 0;
  for (bool forward = true, changed = true; changed; forward = !forward) {
    changed = false;
    for (int step = 0; step < count; ++step) {
      const int i = forward ? step : count - 1 - step;
      float* own = paths.row(i);
      simd::Ints shortened{};
      for (const int j : graph[i]) {
        if (changedAt[j] < visitedAt[i]) continue;
        const float cost = std::max(0.0f, featureDistance(patches, i, j) - allowance);
        const float* theirs = paths.row(j);
        for (int k = 0; cost < limit && k < count; k += simd::kLanes) {
          const simd::Floats through = simd::load(theirs + k) + cost;
          shortened |= through < simd::load(own + k);
          simd::store(own + k, simd::min(simd::load(own + k), through));
        }
      }
      visitedAt[i] = ++time;
      if (simd::any(shortened)) {
        changedAt[i] = time;
        changed = true;
      }
    }
  }
  return paths;
}

Map depthPrior(const Map& nearness) {
  std::vector<float> values(nearness.begin(), nearness.end());
  const float median = valueAtRank(values, values.size() / 2);
  Map prior(nearness.size());
  std::ranges::transform(nearness, prior.begin(),
                         [median](float value) { return value < median ? value / median : 1; });
  return prior;
}

Map centerPrior(Size size) {
  const auto falloff = [](int at, int length) {
    const float offset = static_cast<float>(2 * at + 1) / static_cast<float>(length) - 1;
    return std::exp(-offset * offset);
  };
  std::vector<float> across(size.width);
  for (int x = 0; x < size.width; ++x) across[x] = falloff(x, size.width);
  Map prior(size);
  for (int y = 0; y < size.height; ++y) {
    const float down = falloff(y, size.height);
    std::ranges::transform(across, prior.row(y), [&](float value) { return value * down; });
  }
  return prior;
}

float featureDistance(const Regions& patches, int i, int j) {
  constexpr float kLabUnitsPerMeter = 80 / kFarthestMeters;
  const float depth =
      kLabUnitsPerMeter * (nominalMeters(patches.nearness[i]) - nominalMeters(patches.nearness[j]));
  return std::sqrt(patches.squaredColorDistance(i, j) + depth * depth);
}

float cutGaussian(float distance, float sigma) {
  const float sigmas = distance / sigma;
  return sigmas > 3 ? 0 : std::exp(-sigmas * sigmas / 2);
}

std::vector<float> backgroundness(const Regions& patches, const Graph& adjacent) {
  const std::vector<int> border = borderPatches(patches);
  const float sigma = geodesicSigma(patches, adjacent);
  Map weights = geodesics(patches, linkTogether(adjacent, border),
                          meanLeastDistance(patches, twoRings(adjacent)), 4 * sigma);
  for (float& weight : weights) weight = cutGaussian(weight, sigma);

  std::vector<float> likelihood(patches.count());
  for (int i = 0; i < patches.count(); ++i) {
    const float* row = weights.row(i);
    float onBorder = 0;
    for (const int j : border) onBorder += row[j];
    const float squaredConnectivity = onBorder * onBorder / std::reduce(row, row + patches.count());
    likelihood[i] = 1 - std::exp(-squaredConnectivity / 2);
  }
  for (const int i : border) likelihood[i] = 1;
  return likelihood;
}

void weigh(Map& map, const Map& prior) {
  std::ranges::transform(map, prior, map.begin(), std::multiplies{});
}

}  // namespace rgbd
