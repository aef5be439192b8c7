#include "depth/holes.h"

#include <cmath>

#include "base/simd.h"
#include "depth/grid.h"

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
bool isScattered(Map left, float value) {
  constexpr int kFewestPatches = 6;
  std::vector<std::array<int, 2>> pending;
  const auto take = [&](int x, int y) {
    if (x < 0 || y < 0 || x >= kFineSide || y >= kFineSide || left(x, y) != value) return false;
    left(x, y) = NAN;
    pending.push_back({x, y});
    return true;
  };
  int patches = 0;
  for (int cell = 0; cell < kFineSide * kFineSide && patches < kFewestPatches; ++cell) {
    if (take(cell % kFineSide, cell / kFineSide)) ++patches;
    while (!pending.empty()) {
      const auto [x, y] = pending.back();
      pending.pop_back();
      for (int around = 0; around < 9; ++around) take(x + around % 3 - 1, y + around / 3 - 1);
    }
  }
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
  Map grid = sampleGrid(values, kFineSide);
  return isFrame(grid, value) || isScattered(std::move(grid), value);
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
  return (anyLeft[0] | anyLeft[1] | anyLeft[2] | anyLeft[3]) != 0;
}

std::vector<float> findHoleMarkers(const Map& values, int bitDepth, bool isFloat) {
  const Extremes all = extremesWithin(values, {-INFINITY, INFINITY});
  const bool isNarrow = bitDepth <= 8;
  const bool lowMayMark = all.low <= 0;
  const bool highMayMark =
      isNarrow ? all.high == 255
               : all.high == kLargestShort || all.high == kKinectMarker || all.high == 0;
  if (!lowMayMark && !highMayMark) return {};
  if (all.low == all.high) {
    const bool isBlank = !isNarrow && (all.low == 0 || all.low == kLargestShort);
    return isBlank ? std::vector{all.low} : std::vector<float>{};
  }

  const Extremes next = extremesWithin(values, all);
  const Map grid = sampleGrid(values, kGridSide);
  std::vector<float> others;
  std::ranges::copy_if(grid, std::back_inserter(others), [&](float v) {
    return (lowMayMark ? v > all.low : v >= all.low) &&
           (highMayMark ? v < all.high : v <= all.high);
  });
  const float median =
      others.empty() ? next.low / 2 + next.high / 2 : valueAtRank(others, others.size() / 2);
  const End low = describeEnd(grid, all.low, next.low, median, isFloat);
  const End high = describeEnd(grid, all.high, next.high, median, isFloat);

  // In a picture stretched to fill its scale, the ends are nearly always the nearest and the
  // farthest surface.
  const bool hasOnlyEnds = next.low == all.high;
  const bool fillsShorts =
      all.high == kLargestShort && (hasOnlyEnds || !low.isApart || !high.isApart);
  const bool isStretched =
      isNarrow || (all.low == 0 && (all.high == 1 || all.high == 255 || fillsShorts));
  const auto marks = [&](const End& end) {
    // Estimated disparity may be negative, so a small negative marker needs the same evidence.
    const bool isDoubtful = isStretched || (end.value < 0 && end.value > -999);
    if (isDoubtful) return end.isApart && !hasOnlyEnds && liesLikeHoles(values, end.value);
    if (end.isApart) return true;
    // Resizing a sensor's map blends a few holes into the gap.
    return end.isSpike && ((end.value == 0 && !isFloat) || liesLikeHoles(values, end.value));
  };
  std::vector<float> markers;
  // Below zero, a lone value marks holes only if the others are all positive.
  if (lowMayMark && next.low >= 0 && marks(low)) markers.push_back(low.value);
  if (highMayMark && marks(high)) markers.push_back(high.value);
  return markers;
}

void fillHoles(Map& map) {
  struct Point {
    int x, y;
  };
  const auto forNeighbors = [&](Point point, auto visit) {
    if (point.x > 0) visit(point.x - 1, point.y);
    if (point.y > 0) visit(point.x, point.y - 1);
    if (point.x + 1 < map.width()) visit(point.x + 1, point.y);
    if (point.y + 1 < map.height()) visit(point.x, point.y + 1);
  };
  const auto meanAround = [&](Point point) {
    float total = 0;
    float count = 0;
    forNeighbors(point, [&](int x, int y) {
      if (std::isnan(map(x, y))) return;
      total += map(x, y);
      ++count;
    });
    return count > 0 ? total / count : NAN;
  };

  Image<bool> queued(map.size(), false);
  std::vector<Point> ring;
  const auto enqueue = [&](int x, int y) {
    if (!std::isnan(map(x, y)) || queued(x, y) || std::isnan(meanAround({x, y}))) return;
    queued(x, y) = true;
    ring.push_back({x, y});
  };
  for (int y = 0; y < map.height(); ++y) {
    const float* row = map.row(y);
    for (int x = 0, width = map.width(); x < width; ++x) {
      if (std::isnan(row[x])) enqueue(x, y);
    }
  }

  std::vector<Point> filled;
  std::vector<float> means;
  while (!ring.empty()) {
    filled.swap(ring);
    ring.clear();
    means.resize(filled.size());
    std::ranges::transform(filled, means.begin(), meanAround);
    for (size_t i = 0; i < filled.size(); ++i) map(filled[i].x, filled[i].y) = means[i];
    for (const Point point : filled) forNeighbors(point, enqueue);
  }
}

}  // namespace rgbd
