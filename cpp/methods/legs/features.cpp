#include "methods/legs/features.h"

#include <cmath>
#include <numeric>

#include "base/simd.h"
#include "base/values.h"
#include "methods/common/patches.h"

namespace rgbd::legs {
namespace {

using simd::Floats;
using Patches = std::span<const int>;

/// Brings differences in Lab to about 1.
constexpr float kColorUnit = 0.04f;

/// Of 64 bins.
class Histogram {
 public:
  void count(int bin) { bins_[bin / simd::kLanes][bin % simd::kLanes] += 1; }

  void add(const Histogram& other, float times = 1) {
    for (size_t i = 0; i < bins_.size(); ++i) bins_[i] += other.bins_[i] * times;
  }

  /// χ², once each sums to 1.
  float distance(const Histogram& other) const {
    const float scale = 1 / total();
    const float otherScale = 1 / other.total();
    Floats sum{};
    for (size_t i = 0; i < bins_.size(); ++i) {
      const Floats own = bins_[i] * scale;
      const Floats theirs = other.bins_[i] * otherScale;
      sum += (own - theirs) * (own - theirs) / (own + theirs + 1e-9f);
    }
    return simd::sum(sum) / 2;
  }

 private:
  float total() const {
    Floats sum{};
    for (const Floats bins : bins_) sum += bins;
    return std::max(simd::sum(sum), 1.0f);
  }

  std::array<Floats, 16> bins_{};
};

/// The histograms of one colour space.
class Palette {
 public:
  template <class BinOfPixel>
  Palette(const Regions& patches, BinOfPixel binOf) : byPatch_(patches.count()) {
    constexpr int kStrip = 15;
    const auto [width, height] = patches.labels.size();
    for (int y = 0, pixel = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x, ++pixel) {
        const int bin = binOf(pixel);
        byPatch_[patches.labels[pixel]].count(bin);
        if (x < kStrip) left_.count(bin);
        if (y < kStrip) top_.count(bin);
        if (x >= width - kStrip) right_.count(bin);
        if (y >= height - kStrip) bottom_.count(bin);
      }
    }
    for (const Histogram& histogram : byPatch_) whole_.add(histogram);
  }

  Features::Contrast contrast(Patches inside, Patches surround) const {
    const Histogram own = sum(inside);
    Histogram rest = whole_;
    rest.add(own, -1);
    return {own.distance(left_),   own.distance(top_),          own.distance(right_),
            own.distance(bottom_), own.distance(sum(surround)), own.distance(rest)};
  }

 private:
  Histogram sum(Patches patches) const {
    Histogram histogram;
    for (const int i : patches) histogram.add(byPatch_[i]);
    return histogram;
  }

  std::vector<Histogram> byPatch_;
  Histogram left_, top_, right_, bottom_, whole_;
};

/// Four levels each of red, green and blue.
int colorBin(Rgba pixel) { return pixel.r / 64 * 16 + pixel.g / 64 * 4 + pixel.b / 64; }

/// Eight levels each of a and b. They are narrowest near grey, where most colours are.
int chromaBin(float a, float b) {
  const auto level = [](float value) {
    return static_cast<int>(4 + 4 * value / (std::abs(value) + 15));
  };
  return 8 * level(a) + level(b);
}

struct Outline {
  /// The patches outside it that touch it.
  std::vector<int> surround;
  /// The difference in colour over each link that it cuts.
  std::vector<float> edges;
};

Outline traceOutline(const Proposals& proposals, const Candidate& candidate) {
  enum Place : uint8_t { Far, Inside, Touching };
  std::vector<Place> places(proposals.patches.count(), Far);
  for (const int i : candidate) places[i] = Inside;
  Outline outline;
  for (const int i : candidate) {
    for (const int j : proposals.adjacent[i]) {
      if (places[j] == Inside) continue;
      if (places[j] == Far) outline.surround.push_back(j);
      places[j] = Touching;
      outline.edges.push_back(kColorUnit * std::sqrt(proposals.patches.squaredColorDistance(i, j)));
    }
  }
  return outline;
}

/// Of one quantity over some patches, weighted by their areas.
struct Summary {
  float area = 0, mean = 0, deviation = 0, least = INFINITY, most = -INFINITY;

  Summary(const Regions& patches, Patches members, std::span<const float> values) {
    float squares = 0;
    for (const int i : members) {
      area += patches.area[i];
      mean += patches.area[i] * values[i];
      squares += patches.area[i] * values[i] * values[i];
      least = std::min(least, values[i]);
      most = std::max(most, values[i]);
    }
    mean /= std::max(area, 1.0f);
    deviation = std::sqrt(std::max(squares / std::max(area, 1.0f) - mean * mean, 0.0f));
  }
};

Features::Geometry measureGeometry(const Regions& patches, const Candidate& candidate,
                                   Patches border, const Outline& outline) {
  const Summary x(patches, candidate, patches.x);
  const Summary y(patches, candidate, patches.y);
  const auto onBorder = std::ranges::count_if(
      border, [&](int i) { return std::ranges::binary_search(candidate, i); });
  constexpr float kLinksAroundUnitSquare = 8;
  return {.size = std::sqrt(x.area / static_cast<float>(patches.labels.area())),
          .x = x.mean,
          .y = y.mean,
          .deviationX = x.deviation,
          .deviationY = y.deviation,
          .left = x.least,
          .top = y.least,
          .right = x.most,
          .bottom = y.most,
          .border = static_cast<float>(onBorder) / static_cast<float>(border.size()),
          .raggedness = static_cast<float>(outline.edges.size()) /
                        (kLinksAroundUnitSquare * std::sqrt(static_cast<float>(candidate.size())))};
}

/// The mean, and the lower quartile.
std::pair<float, float> measureEdges(std::vector<float> edges) {
  if (edges.empty()) return {};
  const float quartile = valueAtRank(edges, edges.size() / 4);
  return {std::reduce(edges.begin(), edges.end()) / static_cast<float>(edges.size()), quartile};
}

}  // namespace

std::vector<float> refine(const Proposals& proposals, std::span<const float> local) {
  constexpr float kCoverageWeight = 0.4f;
  constexpr int kBest = 20;
  std::vector<float> scores;
  for (const auto [precision, coverage, overlap] : measureAgreement(proposals, local)) {
    scores.push_back((1 + kCoverageWeight) * precision * coverage /
                     std::max(kCoverageWeight * precision + coverage, 1e-9f));
  }
  return sumBest(proposals, scores, kBest);
}

std::vector<Features> describeCandidates(const Scene& scene, const Proposals& proposals,
                                         std::span<const float> local,
                                         std::span<const float> refined) {
  const Regions& patches = proposals.patches;
  const LabImage& lab = scene.lab();
  const Palette colors(patches, [&](int pixel) { return colorBin(scene.color()[pixel]); });
  const Palette chromas(patches, [&](int pixel) { return chromaBin(lab.a[pixel], lab.b[pixel]); });
  const std::vector<int> border = borderPatches(patches);
  const std::vector<Agreement> withLocal = measureAgreement(proposals, local);
  const std::vector<Agreement> withRefined = measureAgreement(proposals, refined);

  std::vector<Features> all;
  all.reserve(proposals.candidates.size());
  for (size_t index = 0; index < proposals.candidates.size(); ++index) {
    const Candidate& candidate = proposals.candidates[index];
    const Outline outline = traceOutline(proposals, candidate);
    const auto [meanEdge, weakEdge] = measureEdges(outline.edges);
    const auto deviation = [&](std::span<const float> channel) {
      return kColorUnit * Summary(patches, candidate, channel).deviation;
    };
    const auto around = [&](std::span<const float> map) {
      return Summary(patches, outline.surround, map).mean;
    };
    all.push_back(
        {.color = colors.contrast(candidate, outline.surround),
         .chroma = chromas.contrast(candidate, outline.surround),
         .colorDeviation = {deviation(patches.l), deviation(patches.a), deviation(patches.b)},
         .meanEdge = meanEdge,
         .weakEdge = weakEdge,
         .geometry = measureGeometry(patches, candidate, border, outline),
         .local = {withLocal[index], around(local)},
         .refined = {withRefined[index], around(refined)}});
  }
  return all;
}

}  // namespace rgbd::legs
