#include "depth/wrapped.h"

#include <bit>
#include <bitset>
#include <cmath>

#include "base/sampling.h"

namespace rgbd {

std::optional<Depth> unwrapDistances(const Depth& depth) {
  const auto toWord = [&](float value) {
    const auto word = static_cast<uint16_t>(std::clamp<float>(value, 0, UINT16_MAX));
    return static_cast<uint16_t>(depth.near == Near::Low ? word : ~word);
  };

  // The three low bits count the wraps. In other data they would take every value.
  constexpr int kMostWraps = 2;
  std::bitset<256> highBytes;
  int count = 0;
  int wrapped = 0;
  for (const float value : sampleGrid(*depth.values, 32)) {
    if (std::isnan(value)) continue;
    const uint16_t word = toWord(value);
    if (value != std::floor(value) || value < 0 || value > UINT16_MAX || word % 8 > kMostWraps)
      return std::nullopt;
    highBytes[word >> 8] = true;
    ++count;
    if (word % 8 != 0) ++wrapped;
  }
  if (wrapped == 0 || wrapped > count / 2 || highBytes.count() < 32) return std::nullopt;

  Map distances(depth.values->size());
  std::ranges::transform(*depth.values, distances.begin(), [&](float value) {
    return std::isnan(value) ? NAN : static_cast<float>(std::rotr(toWord(value), 3));
  });
  return Depth{std::move(distances), Near::Low};
}

}  // namespace rgbd
