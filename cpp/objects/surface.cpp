#include "objects/surface.h"

#include <vector>

#include "base/sampling.h"
#include "base/simd.h"
#include "base/values.h"

namespace rgbd {
namespace {

/// The least, the median and the greatest finite value, but for strays.
std::array<float, 3> findSpread(const Map& values) {
  std::vector<float> samples;
  const auto addFinite = [&](const Map& map) {
    std::ranges::copy_if(map, std::back_inserter(samples),
                         [](float v) { return std::isfinite(v); });
  };
  addFinite(sampleGrid(values, 40));
  if (samples.empty()) addFinite(values);
  if (samples.empty()) return {1, 1, 1};
  const size_t last = samples.size() - 1;
  return {valueAtRank(samples, last / 500), valueAtRank(samples, last / 2),
          valueAtRank(samples, last - last / 500)};
}

/// The mean of four pixels in each cell or, where they lie across a step, one of them.
Map sampleCells(const Map& values, int side, float offset) {
  using simd::Floats;
  Map cells({(values.width() + side - 1) / side, (values.height() + side - 1) / side});
  const auto pairAt = [side](int cell, int length) {
    return std::pair(std::min(cell * side + side / 4, length - 1),
                     std::min(cell * side + side - 1 - side / 4, length - 1));
  };
  for (int y = 0; y < cells.height(); ++y) {
    const auto [top, bottom] = pairAt(y, values.height());
    for (int x = 0; x < cells.width(); ++x) {
      const auto [left, right] = pairAt(x, values.width());
      const Floats four{values(left, top), values(right, top), values(left, bottom),
                        values(right, bottom)};
      float value = simd::sum(four) / 4;
      if (!(simd::sum(simd::abs(four - value)) <= 2 * kStep * (value + offset))) {
        value = four[0];
        for (int lane = 1; lane < 4 && std::isnan(value); ++lane) value = four[lane];
      }
      cells(x, y) = value;
    }
  }
  return cells;
}

/// From second differences, which are nil on a plane. They reach three cells, because neighbours
/// share their errors.
float measureNoise(const Map& inverse) {
  constexpr int kReach = 3;
  constexpr int kStride = 7;
  std::vector<float> bends;
  for (int y = kReach; y < inverse.height() - kReach; y += kStride) {
    for (int x = kReach; x < inverse.width() - kReach; x += kStride) {
      for (const float around : {inverse(x - kReach, y) + inverse(x + kReach, y),
                                 inverse(x, y - kReach) + inverse(x, y + kReach)}) {
        if (const float bend = std::abs(around - 2 * inverse(x, y)); bend >= 0)
          bends.push_back(bend);
      }
    }
  }
  // The median of such a difference is 0.6745 √6 deviations.
  return bends.empty() ? 0 : valueAtRank(bends, bends.size() / 2) / 1.65f;
}

}  // namespace

bool holdsDistances(const Depth& depth) {
  return depth.near == Near::Low && depth.bitDepth > 8 && findSpread(*depth.values)[0] > 0;
}

Surface::Surface(const Depth& depth) : near_(depth.near) {
  constexpr double kCells = 320 * 240;
  const Map& values = *depth.values;
  cellSide = std::max(1, static_cast<int>(std::lround(std::sqrt(values.area() / kCells))));

  const auto [least, median, greatest] = findSpread(values);
  // Distances that start at nothing have been stretched to fill their scale.
  if (holdsDistances(depth) && least > median / 20) {
    // Files do not say their unit. Others than these two make things seem far, which is safe.
    constexpr float kMostMetres = 200;
    metres = median > kMostMetres ? median / 1000 : median;
  } else {
    // Where the scale begins is unknown. Taking the farthest thing to be at most twice as far as
    // the nearest makes steps look small rather than large.
    offset_ = std::max(0.0f, greatest - 2 * least);
    if (median + offset_ <= 0) offset_ = 1 - median;
  }
  scale_ = median + offset_;

  inverse = sampleCells(values, cellSide, offset_);
  for (float& value : inverse) value = inverseOf(value);
  const float level = depth.bitDepth <= 8 ? 1 / scale_ : 0;
  noise = std::max(measureNoise(inverse), level / 3);
  focalLength = 0.82f * static_cast<float>(std::max(inverse.width(), inverse.height()));
}

float Surface::inverseOf(float value) const {
  constexpr float kReach = 1000;
  const float ratio = std::clamp((value + offset_) / scale_, 1 / kReach, kReach);
  return near_ == Near::Low ? 1 / ratio : ratio;
}

}  // namespace rgbd
