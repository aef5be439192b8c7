#include "methods/confidence.h"

#include <cmath>
#include <numeric>

#include "base/simd.h"

namespace rgbd {
namespace {

using simd::Floats;

template <class Function>
float sumOver(const Map& map, Function function) {
  Floats sums{};
  for (size_t i = 0; i + simd::kLanes <= map.area(); i += simd::kLanes) sums += function(i);
  return simd::sum(sums);
}

float areaAbove(const Map& map, float level) {
  return sumOver(map,
                 [&](size_t i) { return simd::load(&map[i]) > level ? simd::splat(1) : Floats{}; });
}

/// The area that is neither clearly in nor clearly out, less the thin band along every edge.
float undecidedArea(const Map& map) {
  constexpr int kReach = 3;
  const auto doubt = [&](int x, int y) {
    const Floats value = simd::load(&map(x, y));
    return simd::min(value, 1.0f - value);
  };
  Floats sums{};
  for (int y = kReach; y + kReach < map.height(); ++y) {
    for (int x = kReach; x + kReach + simd::kLanes <= map.width(); x += simd::kLanes) {
      sums += simd::min(simd::min(doubt(x - kReach, y), doubt(x + kReach, y)),
                        simd::min(doubt(x, y - kReach), doubt(x, y + kReach)));
    }
  }
  return simd::sum(sums);
}

float disagreement(const Map& first, const Map& second) {
  const auto both = [&](size_t i) {
    return simd::min(simd::load(&first[i]), simd::load(&second[i]));
  };
  const auto either = [&](size_t i) {
    return simd::max(simd::load(&first[i]), simd::load(&second[i]));
  };
  return 1 - sumOver(first, both) / (sumOver(first, either) + 1);
}

}  // namespace

Doubts readDoubts(const Map& map, const Map* second) {
  const float area = areaAbove(map, 0.5f) + 1;
  const auto shareNotSure = [&](float level) {
    return 1 - areaAbove(map, 1 - level) / (areaAbove(map, level) + 1);
  };
  const float notSure = shareNotSure(0.1f);
  return {1,
          notSure,
          std::log(notSure + 0.01f),
          std::log(shareNotSure(0.01f) + 0.01f),
          std::log(std::min(undecidedArea(map) / area, 1.0f) + 0.001f),
          std::log(area / static_cast<float>(map.area()) + 0.001f),
          std::log(std::min((areaAbove(map, 0.02f) + 1) / area, 4.0f) - 0.98f),
          second != nullptr ? std::log(disagreement(map, *second) + 0.02f) : 0};
}

float expectedOverlap(const Doubts& doubts, const Doubts& weights) {
  return 1 /
         (1 + std::exp(-std::inner_product(doubts.begin(), doubts.end(), weights.begin(), 0.0f)));
}

}  // namespace rgbd
