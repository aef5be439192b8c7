#include "depth/hole_markers.h"

#include <cmath>
#include <optional>

#include "base/components.h"
#include "base/sampling.h"
#include "base/simd.h"
#include "base/values.h"

namespace rgbd {
namespace {

using simd::Floats;

constexpr int kGridSide = 48;
constexpr int kFineSide = 128;
constexpr float kKinectMarker = 2047;
constexpr float kLargestShort = 65535;

struct Extremes {
  float low, high;
};

/// Calls `visit` with the values four at a time. The last four are made up with NaN.
template <class Visit>
void forVectors(const Map& values, Visit visit) {
  const float* at = values.begin();
  for (; values.end() - at >= simd::kLanes; at += simd::kLanes) visit(simd::load(at));
  Floats last = simd::splat(NAN);
  std::memcpy(&last, at, (values.end() - at) * sizeof(float));
  visit(last);
}

/// The lowest value above `bounds.low`, and the highest below `bounds.high`.
Extremes extremesWithin(const Map& values, Extremes bounds) {
  Floats low = simd::splat(INFINITY);
  Floats high = simd::splat(-INFINITY);
  forVectors(values, [&](Floats v) {
    low = simd::min(low, v > bounds.low ? v : simd::splat(INFINITY));
    high = simd::max(high, v < bounds.high ? v : simd::splat(-INFINITY));
  });
  return {std::min({low[0], low[1], low[2], low[3]}),
          std::max({high[0], high[1], high[2], high[3]})};
}

/// Whether the value lies in many separate patches.
bool isScattered(const Map& grid, float value) {
  constexpr int kFewestPatches = 6;
  Cells cells(grid.size());
  std::ranges::transform(grid, cells.begin(), [=](float sample) { return sample == value; });
  int patches = 0;
  forEachComponent<true>(std::move(cells), [&](std::span<const int>) { ++patches; });
  return patches >= kFewestPatches;
}

/// Whether the value is a narrow frame round the picture.
bool isFrame(const Map& grid, float value) {
  constexpr int kLast = kFineSide - 1;
  int onBorder = 0;
  for (int at = 0; at < kFineSide; ++at) {
    for (const float sample : {grid(at, 0), grid(at, kLast), grid(0, at), grid(kLast, at)}) {
      if (sample == value) ++onBorder;
    }
  }
  return onBorder > 5 * kFineSide / 2 &&
         std::ranges::count(grid, value) < kFineSide * kFineSide / 4;
}

/// A sensor leaves scattered shadows, and aligning it to the camera leaves a frame. A backdrop or a
/// sky is neither.
bool liesLikeHoles(const Map& values, float value) {
  const Map grid = sampleGrid(values, kFineSide);
  return isFrame(grid, value) || isScattered(grid, value);
}

/// How the lowest or the highest value lies among the others.
struct End {
  float value;
  /// A gap parts it from all the others.
  bool isApart = false;
  /// It is far more common than the values beside it.
  bool isSpike = false;
};

End describeEnd(const Map& grid, float value, float nextValue, float median, bool isFloat) {
  const float reach = std::abs(median - value);
  const float gap = std::abs(nextValue - value);
  // An estimator's sky is a spike at 0 too, but the far part of its scene lies beside it.
  const float closeBy = reach / (isFloat ? 4.0f : 50.0f);
  int count = 0;
  int closeCount = 0;
  for (const float sample : grid) {
    if (std::abs(sample - value) <= closeBy) ++(sample == value ? count : closeCount);
  }
  // A value too rare to be sampled may be just the tip of the nearest object.
  const float narrowestGap = reach / (count > 0 ? 50.0f : 10.0f);
  return {value, gap > narrowestGap, count > 20 * (closeCount + 1)};
}

/// The values that sensors and files use for holes. Only a map's extremes can be one.
struct Suspects {
  bool low, high;

  Suspects(Extremes all, int bitDepth)
      : low(all.low <= 0),
        high(bitDepth <= 8
                 ? all.high == UINT8_MAX
                 : all.high == kLargestShort || all.high == kKinectMarker || all.high == 0) {}
};

/// Of the samples that are no suspects.
std::optional<float> medianBetween(const Map& grid, Extremes all, Suspects suspects) {
  std::vector<float> others;
  std::ranges::copy_if(grid, std::back_inserter(others), [&](float v) {
    return std::isfinite(v) && !(suspects.low && v == all.low) && !(suspects.high && v == all.high);
  });
  if (others.empty()) return std::nullopt;
  return valueAtRank(others, others.size() / 2);
}

/// What the two ends of a map's values are.
enum class Ends : uint8_t {
  /// Whatever was measured, so that a value apart from the rest is no measurement.
  Free,
  /// Those of its scale, which it was stretched to fill. They are nearly always the nearest and the
  /// farthest surface.
  Stretched,
};

Ends kindOfEnds(const End& low, const End& high, int bitDepth) {
  if (bitDepth <= 8) return Ends::Stretched;
  if (low.value != 0) return Ends::Free;
  if (high.value == 1 || high.value == UINT8_MAX) return Ends::Stretched;
  // A sensor may use both ends of 16 bits as markers, with its distances far from either.
  const bool areBothApart = low.isApart && high.isApart;
  return high.value == kLargestShort && !areBothApart ? Ends::Stretched : Ends::Free;
}

/// Estimated disparity may be negative, but not by much.
bool mayBeDisparity(float value) { return value < 0 && value > -999; }

bool marksHoles(const End& end, Ends kind, const Map& values, bool isFloat) {
  if (kind == Ends::Stretched || mayBeDisparity(end.value))
    return end.isApart && liesLikeHoles(values, end.value);
  if (end.isApart) return true;
  // Resizing a sensor's map blends a few holes into the gap.
  return end.isSpike && ((end.value == 0 && !isFloat) || liesLikeHoles(values, end.value));
}

/// A map of one value or two has no others that its ends could lie apart from.
std::vector<float> markersAmongTwo(Extremes all, Suspects suspects, int bitDepth) {
  if (bitDepth <= 8) return {};
  if (all.low == all.high) {
    const bool isBlank = all.low == 0 || all.low == kLargestShort;
    return isBlank ? std::vector{all.low} : std::vector<float>{};
  }
  const bool fillsScale =
      all.low == 0 && (all.high == 1 || all.high == UINT8_MAX || all.high == kLargestShort);
  if (fillsScale) return {};
  std::vector<float> markers;
  if (suspects.low && all.high >= 0 && !mayBeDisparity(all.low)) markers.push_back(all.low);
  if (suspects.high) markers.push_back(all.high);
  return markers;
}

}  // namespace

bool hasInfiniteBackdrop(const Map& values) {
  constexpr int kLast = kGridSide - 1;
  const Map grid = sampleGrid(values, kGridSide);
  const auto isInfinite = [&](int x, int y) {
    return grid(std::clamp(x, 0, kLast), std::clamp(y, 0, kLast)) == INFINITY;
  };
  int count = 0;
  int inner = 0;
  bool reachesEdge = false;
  for (int y = 0; y <= kLast; ++y) {
    for (int x = 0; x <= kLast; ++x) {
      if (!isInfinite(x, y)) continue;
      ++count;
      if (!isInfinite(x - 1, y) || !isInfinite(x + 1, y) || !isInfinite(x, y - 1) ||
          !isInfinite(x, y + 1))
        continue;
      ++inner;
      // A matcher's blind strip runs down a side.
      reachesEdge = reachesEdge || ((y == 0 || y == kLast) && std::min(x, kLast - x) > kLast / 6);
    }
  }
  return reachesEdge && 2 * inner > count && 50 * inner > kGridSide * kGridSide;
}

bool markHoles(Map& values, std::span<const float> markers, bool keepsBackdrop) {
  const float backdrop = keepsBackdrop ? INFINITY : NAN;
  simd::Ints anyLeft{};
  // Two markers to a pass, which is as many as are ever found.
  size_t next = 0;
  do {
    const float first = next < markers.size() ? markers[next] : NAN;
    const float second = next + 1 < markers.size() ? markers[next + 1] : NAN;
    anyLeft = simd::Ints{};
    simd::transform(values.data(), values.area(), [&](Floats v) {
      const simd::Ints isValid = (simd::abs(v) < INFINITY) & (v != first) & (v != second);
      anyLeft |= isValid;
      return (isValid | (v == backdrop)) ? v : simd::splat(NAN);
    });
    next += 2;
  } while (next < markers.size());
  return simd::any(anyLeft);
}

std::vector<float> findHoleMarkers(const Map& values, int bitDepth, bool isFloat) {
  const Extremes all = extremesWithin(values, {-INFINITY, INFINITY});
  const Suspects suspects(all, bitDepth);
  if (!suspects.low && !suspects.high) return {};
  const Extremes next = extremesWithin(values, all);
  if (next.low >= all.high) return markersAmongTwo(all, suspects, bitDepth);

  const Map grid = sampleGrid(values, kGridSide);
  const float median = medianBetween(grid, all, suspects).value_or(next.low / 2 + next.high / 2);
  const End low = describeEnd(grid, all.low, next.low, median, isFloat);
  const End high = describeEnd(grid, all.high, next.high, median, isFloat);
  const Ends kind = kindOfEnds(low, high, bitDepth);

  std::vector<float> markers;
  // Below zero, a lone value marks holes only if the others are all positive.
  if (suspects.low && next.low >= 0 && marksHoles(low, kind, values, isFloat))
    markers.push_back(low.value);
  if (suspects.high && marksHoles(high, kind, values, isFloat)) markers.push_back(high.value);
  return markers;
}

}  // namespace rgbd
