#include "base/values.h"

#include <algorithm>
#include <array>
#include <utility>

namespace rgbd {
namespace {

std::pair<float, float> extremes(std::span<const float> values) {
  float low = values.empty() ? 0 : values[0];
  float high = low;
  for (const float value : values) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  return {low, high};
}

}  // namespace

void stretch(std::span<float> values) {
  const auto [low, high] = extremes(values);
  const float range = high > low ? high - low : 1;
  for (float& value : values) value = (value - low) / range;
}

float otsuThreshold(std::span<const float> values) {
  constexpr int kLevels = 256;
  const auto [low, high] = extremes(values);
  if (!(high > low)) return high;

  std::array<double, kLevels> histogram{};
  double total = 0;
  for (const float value : values) {
    const int level =
        std::min(static_cast<int>((value - low) / (high - low) * kLevels), kLevels - 1);
    ++histogram[level];
    total += level;
  }

  // Empty levels tie; the threshold goes to the middle of such a gap.
  int firstBest = 0;
  int lastBest = 0;
  double bestVariance = -1;
  double countBelow = 0;
  double totalBelow = 0;
  for (int level = 0; level < kLevels - 1; ++level) {
    countBelow += histogram[level];
    totalBelow += level * histogram[level];
    const double countAbove = static_cast<double>(values.size()) - countBelow;
    const double distance = totalBelow / countBelow - (total - totalBelow) / countAbove;
    const double variance = countBelow * countAbove * distance * distance;
    if (variance > bestVariance) firstBest = level;
    if (variance >= bestVariance) lastBest = level;
    bestVariance = std::max(bestVariance, variance);
  }
  return low + (high - low) * static_cast<float>(firstBest + lastBest + 2) / (2 * kLevels);
}

float valueAtRank(std::span<float> values, size_t rank) {
  std::ranges::nth_element(values, values.begin() + static_cast<ptrdiff_t>(rank));
  return values[rank];
}

void toGrayLevels(std::span<const float> values, std::span<uint8_t> levels) {
  std::ranges::transform(values, levels.begin(), [](float value) {
    // Counting in half levels rounds without a call, so the loop is vectorised.
    const auto halves = static_cast<int>(std::min(std::max(0.0f, value), 1.0f) * 510 + 1);
    return static_cast<uint8_t>(halves / 2);
  });
}

}  // namespace rgbd
