#include "methods/lmh/lmh.h"

#include <cmath>
#include <numeric>

#include "base/values.h"
#include "methods/common/patches.h"
#include "methods/common/priors.h"

namespace rgbd::lmh {
namespace {

constexpr int kPatches = 200;
constexpr float kCompactness = 20;

/// The patches with the `count` least `distances`.
std::vector<int> closest(std::span<const float> distances, size_t count) {
  std::vector<float> ranked(distances.begin(), distances.end());
  const float farthest = valueAtRank(ranked, std::min(count, ranked.size()) - 1);
  std::vector<int> members;
  for (int i = 0; i < std::ssize(distances); ++i) {
    if (distances[i] <= farthest) members.push_back(i);
  }
  return members;
}

/// Patches to compare with, as a kernel density over colour and depth.
class Context {
 public:
  Context(const Regions& patches, std::vector<int> members)
      : patches_(patches), members_(std::move(members)) {
    // Without a floor, a plain context would make its own noise stand out.
    constexpr float kLeastColorVariance = 25;
    constexpr float kLeastDepthVariance = 0.05f;
    colorVariance_ =
        variance(patches.l) + variance(patches.a) + variance(patches.b) + kLeastColorVariance;
    depthVariance_ = variance(patches.nearness) + kLeastDepthVariance;
  }

  /// −log of the density at a patch.
  float surprise(int patch) const {
    constexpr float kLeastDensity = 1e-6f;
    float density = 0;
    float area = 0;
    for (const int j : members_) {
      const float depth = patches_.nearness[patch] - patches_.nearness[j];
      const float squared =
          patches_.squaredColorDistance(patch, j) / colorVariance_ + depth * depth / depthVariance_;
      density += patches_.area[j] * std::exp(-squared / 2);
      area += patches_.area[j];
    }
    return -std::log(std::max(density / area, kLeastDensity));
  }

 private:
  float variance(std::span<const float> means) const {
    std::vector<float> values(members_.size());
    std::ranges::transform(members_, values.begin(), [&](int j) { return means[j]; });
    const float deviation = standardDeviation(values);
    return deviation * deviation;
  }

  const Regions& patches_;
  std::vector<int> members_;
  float colorVariance_, depthVariance_;
};

/// The low level: the geometric mean of the surprises in a local, a global and a background
/// context.
std::vector<float> multiContextContrast(const Regions& patches) {
  constexpr size_t kLocalPatches = 32;
  constexpr size_t kCornerPatches = 36;
  const int count = patches.count();
  std::vector<float> distances(count);
  for (int i = 0; i < count; ++i) {
    distances[i] = std::hypot(std::min(patches.x[i], 1 - patches.x[i]),
                              std::min(patches.y[i], 1 - patches.y[i]));
  }
  const Context corners(patches, closest(distances, kCornerPatches));
  const Context everything(patches, closest(distances, count));

  std::vector<float> scores(count);
  for (int i = 0; i < count; ++i) {
    for (int j = 0; j < count; ++j) distances[j] = placeDistance(patches, i, j);
    distances[i] = INFINITY;
    const Context local(patches, closest(distances, kLocalPatches));
    scores[i] = std::cbrt(local.surprise(i) * everything.surprise(i) * corners.surprise(i));
  }
  stretch(scores);
  return scores;
}

void applyPrior(const Regions& patches, const Map& prior, std::span<float> scores) {
  std::ranges::transform(scores, averageByRegion(patches, prior), scores.begin(),
                         std::multiplies{});
  stretch(scores);
}

/// Prim's tree from a seed. The larger it is, the weaker the step that stops it.
std::vector<int> growTree(const Regions& patches, const Graph& adjacent, int seed) {
  constexpr float kStrongestStep = 12;
  constexpr float kLargestShare = 0.3f;
  const float largestArea = kLargestShare * static_cast<float>(patches.labels.area());
  std::vector<float> steps(patches.count(), INFINITY);
  std::vector<int> tree;
  float area = 0;
  for (int next = seed;;) {
    tree.push_back(next);
    area += patches.area[next];
    steps[next] = INFINITY;
    for (const int j : adjacent[next]) {
      if (std::ranges::find(tree, j) != tree.end()) continue;
      steps[j] = std::min(steps[j], featureDistance(patches, next, j));
    }
    next = static_cast<int>(std::ranges::min_element(steps) - steps.begin());
    if (steps[next] / kStrongestStep + area / largestArea > 1) return tree;
  }
}

/// The middle level: how often each patch joins the trees of the seeds above each of ten levels.
std::vector<float> groupRegions(const Regions& patches, std::span<const float> contrast) {
  constexpr float kLevels = 10;
  const Graph adjacent = adjacentRegions(patches);
  std::vector<float> votes(patches.count());
  for (int seed = 0; seed < patches.count(); ++seed) {
    const float levelsPassed = std::floor(contrast[seed] * kLevels);
    if (levelsPassed == 0) continue;
    for (const int member : growTree(patches, adjacent, seed)) votes[member] += levelsPassed;
  }
  stretch(votes);
  return votes;
}

/// Bayes' rule for two independent pieces of evidence, neither of which is ever certain.
float combine(float one, float other) {
  constexpr float kDoubt = 0.05f;
  const auto odds = [&](float score) { return (score + kDoubt) / (1 - score + kDoubt); };
  const float joint = odds(one) * odds(other);
  return joint / (1 + joint);
}

/// The high level: a Gaussian in place and depth around the salient mass, twice as wide as it.
void favorObject(const Regions& patches, std::span<float> scores) {
  constexpr float kWidth = 2;
  constexpr float kLeastVariance = 1e-3f;
  const std::vector<float> weights(scores.begin(), scores.end());
  const float total = std::reduce(weights.begin(), weights.end());
  if (total == 0) return;
  for (const std::vector<float>* axis : {&patches.x, &patches.y, &patches.nearness}) {
    const float mean =
        std::inner_product(weights.begin(), weights.end(), axis->begin(), 0.f) / total;
    const auto squaredOffset = [&](size_t i) { return ((*axis)[i] - mean) * ((*axis)[i] - mean); };
    float variance = kLeastVariance;
    for (size_t i = 0; i < scores.size(); ++i) variance += weights[i] * squaredOffset(i) / total;
    for (size_t i = 0; i < scores.size(); ++i) {
      scores[i] *= std::exp(-squaredOffset(i) / (2 * kWidth * kWidth * variance));
    }
  }
  stretch(scores);
}

}  // namespace

Map detect(MethodInput& input) {
  const Scene& scene = input.scene();
  Regions patches = makePatches(scene, kPatches, kCompactness);
  if (!input.isOn("color")) dropColor(patches);
  std::vector<float> scores = multiContextContrast(patches);
  if (input.isOn("depthPrior")) applyPrior(patches, depthPrior(scene.nearness()), scores);
  if (input.isOn("centerPrior")) applyPrior(patches, centerPrior(scene.size()), scores);
  if (input.isOn("grouping")) {
    std::ranges::transform(scores, groupRegions(patches, scores), scores.begin(), combine);
    stretch(scores);
  }
  if (input.isOn("objectPrior")) favorObject(patches, scores);
  return paintRegions(patches, scores);
}

}  // namespace rgbd::lmh
