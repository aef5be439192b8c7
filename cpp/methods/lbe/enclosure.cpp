#include "methods/lbe/enclosure.h"

#include <cmath>
#include <numbers>

#include "methods/common/patches.h"

namespace rgbd::lbe {
namespace {

/// Without a margin, the rounding of a flat wall's means would enclose some of its patches.
bool isBehind(float behind, float threshold) { return behind > threshold + 1e-4f; }

/// Calls `visit(other, dx, dy)` for the other patches within `radius` pixels.
template <class Visit>
void forPatchesAround(const Regions& patches, int patch, float radius, Visit visit) {
  const auto width = static_cast<float>(patches.labels.width());
  const auto height = static_cast<float>(patches.labels.height());
  for (int other = 0; other < patches.count(); ++other) {
    const float dx = (patches.x[other] - patches.x[patch]) * width;
    const float dy = (patches.y[other] - patches.y[patch]) * height;
    if (other != patch && dx * dx + dy * dy <= radius * radius) visit(other, dx, dy);
  }
}

/// The mean of `measure` as the background thins out over thresholds from 0 towards `sigma`.
float meanOverThresholds(std::vector<Neighbor> background, float sigma,
                         float (*measure)(const Enclosure&)) {
  constexpr int kThresholds = 10;
  float total = 0;
  for (int k = 0; k < kThresholds; ++k) {
    const float threshold = sigma * static_cast<float>(k) / kThresholds;
    std::erase_if(background, [&](const Neighbor& it) { return !isBehind(it.behind, threshold); });
    total += measure(enclose(background));
  }
  return total / kThresholds;
}

}  // namespace

float neighborhoodRadius(Size size) { return diagonalOf(size) / 2; }

std::vector<Neighbor> backgroundSet(const Regions& patches, int patch, float threshold) {
  std::vector<Neighbor> background;
  background.reserve(patches.count());
  const float radius = neighborhoodRadius(patches.labels.size());
  forPatchesAround(patches, patch, radius, [&](int other, float dx, float dy) {
    const float behind = patches.nearness[patch] - patches.nearness[other];
    if (!isBehind(behind, threshold)) return;
    const float turns = std::atan2(dy, dx) / (2 * std::numbers::pi_v<float>);
    background.push_back({other, turns < 0 ? turns + 1 : turns, behind});
  });
  std::ranges::sort(background, {}, &Neighbor::direction);
  return background;
}

Enclosure enclose(std::span<const Neighbor> background) {
  if (background.empty()) return {};
  float previous = background.back().direction;
  Enclosure enclosure{0, previous, background.front().direction - previous + 1};
  for (const Neighbor& neighbor : background) {
    enclosure.filledBins |= 1U << std::min(static_cast<int>(neighbor.direction * kBins), kBins - 1);
    if (neighbor.direction - previous > enclosure.gapWidth) {
      enclosure.gapStart = previous;
      enclosure.gapWidth = neighbor.direction - previous;
    }
    previous = neighbor.direction;
  }
  return enclosure;
}

float fillSigma(const Regions& patches, int patch) {
  std::vector<float> depths;
  forPatchesAround(patches, patch, diagonalOf(patches.labels.size()) / 10,
                   [&](int other, float, float) { depths.push_back(patches.nearness[other]); });
  return standardDeviation(depths);
}

float gapSigma(const Regions& patches) { return standardDeviation(patches.nearness); }

Distributions measureEnclosure(const Regions& patches) {
  const float sigma = gapSigma(patches);
  Distributions result;
  for (int patch = 0; patch < patches.count(); ++patch) {
    const std::vector<Neighbor> background = backgroundSet(patches, patch, 0);
    result.fill.push_back(meanOverThresholds(background, fillSigma(patches, patch),
                                             [](const Enclosure& it) { return it.fill(); }));
    result.gap.push_back(
        meanOverThresholds(background, sigma, [](const Enclosure& it) { return 1 - it.gapWidth; }));
  }
  return result;
}

}  // namespace rgbd::lbe
