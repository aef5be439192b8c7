#include "scene/nearness.h"

#include <cmath>
#include <vector>

#include "base/resize.h"
#include "base/sampling.h"
#include "base/values.h"
#include "depth/holes.h"
#include "depth/wrapped.h"
#include "rgbd/error.h"

namespace rgbd {
namespace {

/// Values of distance: depth's own, negated if high is near.
struct Limits {
  float nearest, farthest;
};

float distanceSign(Near near) { return near == Near::Low ? 1.0f : -1.0f; }

std::vector<float> sampleDistances(const Depth& depth, Near near) {
  constexpr size_t kSamples = 4096;
  constexpr float kBackdrop = 1e30f;
  const Map& values = *depth.values;
  std::vector<float> samples;
  const auto add = [&](float value) {
    if (std::isnan(value)) return;
    samples.push_back(std::isinf(value) ? kBackdrop : distanceSign(near) * value);
  };
  if (values.area() > kSamples) {
    for (uint32_t nth = 0; nth < kSamples; ++nth) add(values[spreadPlace(nth, values.area())]);
  }
  if (samples.size() < kSamples / 16) {
    samples.clear();
    std::ranges::for_each(values, add);
  }
  return samples;
}

Limits findLimits(const Depth& depth, Near near) {
  std::vector<float> samples = sampleDistances(depth, near);
  if (samples.empty()) {
    throw Error(ErrorCode::EmptyDepth,
                "The depth map has no valid pixel. Check how it was exported, or leave it out.");
  }
  if (depth.range) {
    const auto [low, high] = *depth.range;
    return near == Near::Low ? Limits{low, high} : Limits{-high, -low};
  }

  const auto ranked = [&](size_t rank) { return valueAtRank(samples, rank); };
  const size_t last = samples.size() - 1;
  Limits limits{ranked(last / 100), ranked(last - last / 100)};
  // An object on a perfectly flat ground may cover less than the hundredth that was cut off.
  if (limits.nearest == limits.farthest) return {ranked(0), ranked(last)};

  // A sky or a horizon, far behind everything else, must not squeeze the rest together.
  constexpr float kFarthestInMedians = 10;
  const float median = ranked(last / 2) - limits.nearest;
  if (median > 0) {
    limits.farthest = std::min(limits.farthest, limits.nearest + kFarthestInMedians * median);
  }
  return limits;
}

Nearness scaleAndResize(const Depth& depth, Size size) {
  const Limits limits = findLimits(depth, depth.near);
  const float range = limits.farthest - limits.nearest;
  if (!std::isnormal(range)) return {Map(size, 0.5f), 0};

  const float sign = distanceSign(depth.near);
  Map nearness =
      resizeAroundHoles(*depth.values, size, sign * limits.farthest, sign * limits.nearest);
  fillHoles(nearness);
  return {std::move(nearness),
          range / std::max(std::abs(limits.nearest), std::abs(limits.farthest))};
}

}  // namespace

Nearness makeNearness(const Depth& depth, Size size) {
  const std::optional<Depth> unwrapped = depth.range ? std::nullopt : unwrapDistances(depth);
  return scaleAndResize(unwrapped ? *unwrapped : depth, size);
}

std::optional<std::array<float, 2>> findRange(const Depth& depth, Near near) {
  if (unwrapDistances(depth)) return std::nullopt;
  const auto [nearest, farthest] = findLimits(depth, near);
  if (!std::isnormal(farthest - nearest)) return std::nullopt;
  return near == Near::Low ? std::array{nearest, farthest} : std::array{-farthest, -nearest};
}

Map drawDepth(const Depth& depth) {
  constexpr float kFarthest = 1.0f / 255;
  Map shades = makeNearness(depth, depth.values->size()).values;
  for (size_t i = 0; i < shades.area(); ++i) {
    shades[i] = std::isnan((*depth.values)[i]) ? 0 : std::max(shades[i], kFarthest);
  }
  return shades;
}

}  // namespace rgbd
