#include "methods/legs/proposals.h"

#include <cmath>
#include <numeric>

#include "methods/common/patches.h"
#include "methods/common/priors.h"

namespace rgbd::legs {
namespace {

constexpr int kPatches = 500;
constexpr float kCompactness = 15;
constexpr int kSeeds = 48;
/// A step between patches whose colours differ by less is free.
constexpr float kAllowance = 3;
/// Each band of sizes gives one candidate. They are shares of the patches.
constexpr float kSmallest = 0.006f;
constexpr float kLargest = 0.7f;
constexpr float kBandRatio = 1.5f;
constexpr float kTiny = 1e-6f;

/// Each is the patch that is farthest from the border and from the seeds before it.
std::vector<int> placeSeeds(const Map& paths, std::vector<float> clearance) {
  std::vector<int> seeds;
  while (seeds.size() < kSeeds) {
    const auto seed = static_cast<int>(std::ranges::max_element(clearance) - clearance.begin());
    seeds.push_back(seed);
    for (int i = 0; i < std::ssize(clearance); ++i) {
      clearance[i] = std::min(clearance[i], paths(i, seed));
    }
  }
  return seeds;
}

/// In each band of sizes, adds the level set that stays the same over the widest range of levels.
void addLevelSets(std::span<const float> levels, std::vector<Candidate>& candidates) {
  std::vector<float> sorted(levels.begin(), levels.end());
  std::ranges::sort(sorted);
  const auto gapAfter = [&](int size) { return sorted[size] - sorted[size - 1]; };
  const auto count = static_cast<float>(levels.size());

  for (int from = std::max(static_cast<int>(kSmallest * count), 1), to = 0;
       from < static_cast<int>(kLargest * count); from = to) {
    to = static_cast<int>(
        std::ceil(std::min(kBandRatio * static_cast<float>(from), kLargest * count)));
    int best = from;
    for (int size = from; size < to; ++size) {
      if (gapAfter(size) > gapAfter(best)) best = size;
    }
    Candidate& candidate = candidates.emplace_back();
    for (int i = 0; i < std::ssize(levels); ++i) {
      if (levels[i] <= sorted[best - 1]) candidate.push_back(i);
    }
  }
}

}  // namespace

Proposals proposeObjects(const Scene& scene) {
  Regions patches = makePatches(scene, kPatches, kCompactness);
  std::ranges::fill(patches.nearness, 0);
  Graph adjacent = adjacentRegions(patches);
  const Map paths = geodesics(patches, adjacent, kAllowance, INFINITY);

  std::vector<float> toBorder(patches.count(), INFINITY);
  for (const int edge : borderPatches(patches)) {
    for (int i = 0; i < patches.count(); ++i) toBorder[i] = std::min(toBorder[i], paths(i, edge));
  }

  std::vector<Candidate> candidates;
  std::vector<float> signedDistances(patches.count());
  for (const int seed : placeSeeds(paths, toBorder)) {
    // With the border as background, and without, for objects that touch it.
    const std::span<const float> toSeed(paths.row(seed), patches.count());
    std::ranges::transform(toSeed, toBorder, signedDistances.begin(), std::minus{});
    addLevelSets(signedDistances, candidates);
    addLevelSets(toSeed, candidates);
  }
  std::ranges::sort(candidates);
  candidates.erase(std::ranges::unique(candidates).begin(), candidates.end());
  return {std::move(patches), std::move(adjacent), std::move(candidates)};
}

std::vector<Agreement> measureAgreement(const Proposals& proposals, std::span<const float> values) {
  const std::vector<float>& areas = proposals.patches.area;
  const float total = std::inner_product(areas.begin(), areas.end(), values.begin(), kTiny);
  std::vector<Agreement> agreements;
  agreements.reserve(proposals.candidates.size());
  for (const Candidate& candidate : proposals.candidates) {
    float area = 0;
    float within = 0;
    for (const int i : candidate) {
      area += areas[i];
      within += areas[i] * values[i];
    }
    agreements.push_back({within / area, within / total, within / (area + total - within)});
  }
  return agreements;
}

std::vector<float> sumBest(const Proposals& proposals, std::span<const float> scores, int count) {
  std::vector<int> ranking(scores.size());
  std::iota(ranking.begin(), ranking.end(), 0);
  std::ranges::stable_sort(ranking, std::greater{}, [&](int i) { return scores[i]; });
  ranking.resize(std::min<size_t>(count, ranking.size()));

  float total = kTiny;
  for (const int best : ranking) total += scores[best];
  std::vector<float> shares(proposals.patches.count());
  for (const int best : ranking) {
    for (const int i : proposals.candidates[best]) shares[i] += scores[best] / total;
  }
  return shares;
}

}  // namespace rgbd::legs
