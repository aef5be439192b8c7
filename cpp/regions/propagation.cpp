#include "regions/propagation.h"

#include <cmath>

#include "base/values.h"
#include "regions/graph.h"
#include "regions/solver.h"

namespace rgbd {
namespace {

/// Keeps every degree above zero.
constexpr double kLeastAffinity = 1e-9;
constexpr double kTolerance = 1e-5;
constexpr float kFaintLabel = 0.1f;
/// Within the range of the shares.
constexpr Band kClearShares{0.2f, 0.8f};

/// Equation 10 is (I − α M^-½ A M^-½) F = Y. With F = M^½ G it becomes (M − αA) G = M^½ Y,
/// whose matrix this is. M^½ cancels in the share of each label, so G serves as well as F.
SparseMatrix systemMatrix(const Regions& regions, const PropagationSettings& settings) {
  const Graph graph = twoRings(adjacentRegions(regions));
  SparseMatrix matrix(regions.count(), regions.count());
  matrix.reserve(Eigen::Index{24} * regions.count());
  for (int i = 0; i < regions.count(); ++i) {
    matrix.startVec(i);
    double degree = kLeastAffinity;
    const auto link = [&](int j) {
      const double weight = affinity(regions, i, j, settings);
      matrix.insertBack(i, j) = -settings.alpha * weight;
      degree += weight;
    };
    const auto later = std::ranges::upper_bound(graph[i], i);
    std::for_each(graph[i].begin(), later, link);
    const Eigen::Index diagonal = matrix.outerIndexPtr()[i + 1];
    matrix.insertBack(i, i) = 0;
    std::for_each(later, graph[i].end(), link);
    matrix.valuePtr()[diagonal] = degree;
  }
  matrix.finalize();
  return matrix;
}

}  // namespace

Band seedBand(std::span<const float> scores) {
  const float middle = otsuThreshold(scores);
  std::vector<float> lower;
  std::vector<float> upper;
  for (const float score : scores) (score > middle ? upper : lower).push_back(score);
  return {otsuThreshold(lower), upper.empty() ? middle : otsuThreshold(upper)};
}

std::vector<Seed> chooseSeeds(const Regions& regions, std::span<const float> scores) {
  const Band band = seedBand(scores);
  std::vector<Seed> seeds(scores.size());
  for (int i = 0; i < regions.count(); ++i) {
    if (regions.area[i] == 0) continue;
    const float place = band.place(scores[i]);
    const float strength = place > 0 && place < 1 ? kFaintLabel : 1;
    seeds[i] = {strength * place, strength * (1 - place)};
  }
  return seeds;
}

double affinity(const Regions& regions, int i, int j, const PropagationSettings& settings) {
  const double color =
      regions.squaredColorDistance(i, j) / (settings.colorSigma * settings.colorSigma);
  const double depth = (regions.nearness[i] - regions.nearness[j]) / settings.depthSigma;
  return std::exp(-(color + depth * depth) / 2) + kLeastAffinity;
}

std::vector<float> propagate(const Regions& regions, std::span<const Seed> seeds,
                             const PropagationSettings& settings,
                             const PropagationObserver& observe) {
  const SparseMatrix matrix = systemMatrix(regions, settings);
  Eigen::VectorXd seeded = matrix.diagonal().cwiseSqrt();
  Eigen::VectorXd salient = seeded;
  for (int i = 0; i < regions.count(); ++i) {
    seeded[i] *= seeds[i].salient + seeds[i].background;
    salient[i] *= seeds[i].salient;
  }

  // The system is linear, so the sum of both labels' columns is one solve.
  const Eigen::VectorXd bothLabels = solve(matrix, seeded, kTolerance);
  std::vector<float> shares(regions.count());
  const auto readShares = [&](const Eigen::VectorXd& salientLabel) {
    for (int i = 0; i < regions.count(); ++i) {
      const double share = bothLabels[i] > 0 ? salientLabel[i] / bothLabels[i] : 0;
      shares[i] = static_cast<float>(std::clamp(share, 0.0, 1.0));
    }
  };
  const SolverObserver report = [&](const Eigen::VectorXd& estimate, double residual) {
    readShares(estimate);
    observe(shares, residual);
  };
  readShares(solve(matrix, salient, kTolerance, observe ? report : nullptr));
  return shares;
}

Band shareBand(const Regions& regions, std::span<const float> shares) {
  float low = 1;
  float high = 0;
  for (int i = 0; i < regions.count(); ++i) {
    if (regions.area[i] == 0) continue;
    low = std::min(low, shares[i]);
    high = std::max(high, shares[i]);
  }
  return {std::lerp(low, high, kClearShares.low), std::lerp(low, high, kClearShares.high)};
}

Map propagate(const Regions& regions, const Map& map, const PropagationSettings& settings) {
  constexpr float kLeastContrast = 1e-3f;
  const std::vector<float> scores = averageByRegion(regions, map);
  // Otsu would split even the rounding errors of a level map.
  if (const auto [low, high] = std::ranges::minmax(map); high - low < kLeastContrast) {
    return map.clone();
  }
  std::vector<float> shares = propagate(regions, chooseSeeds(regions, scores), settings);
  const Band band = shareBand(regions, shares);
  const float highest = std::ranges::max(scores);
  for (float& share : shares) share = highest * band.place(share);
  return paintRegions(regions, shares);
}

}  // namespace rgbd
