#include "depth/polarity_cues.h"

#include <array>
#include <cmath>
#include <numeric>
#include <random>
#include <vector>

#include "base/sampling.h"
#include "base/simd.h"
#include "base/values.h"
#include "depth/holes.h"

namespace rgbd {
namespace {

constexpr int kSide = kCueGridSide;

/// A cell's place on an axis, from -1 to 1.
float placeOf(int cell) { return static_cast<float>(2 * cell + 1) / kSide - 1; }

/// Like the sign of `value`, but fading out below `knee`.
float softSign(float value, float knee) { return value / (std::abs(value) + knee); }

/// Scales values to about 0..1, between limits that ignore a fiftieth at each end.
void normalize(std::vector<float>& values) {
  std::vector<float> ranked = values;
  const size_t last = values.size() - 1;
  for (const size_t cut : {last / 50, size_t{0}}) {
    const double low = valueAtRank(ranked, cut);
    const double span = valueAtRank(ranked, last - cut) - low;
    if (span == 0) continue;
    for (float& v : values) v = static_cast<float>(std::clamp((v - low) / span, -0.3, 1.3));
    return;
  }
  std::ranges::fill(values, 0.5f);
}

/// The cells that hold a value.
struct Points {
  std::vector<int> cells;
  std::vector<float> values;
};

/// Halfway between each value's place in the range and its rank. Ranks keep a far sky from
/// flattening the scene, and are the same for distance and for disparity.
Map toLevels(const Points& points) {
  std::vector<float> scaled = points.values;
  normalize(scaled);
  std::vector<std::pair<float, int>> order(scaled.size());
  for (int i = 0; i < std::ssize(order); ++i) order[i] = {points.values[i], i};
  std::ranges::sort(order, {}, &std::pair<float, int>::first);

  Map levels({kSide, kSide}, NAN);
  for (size_t first = 0, end = 0; first < order.size(); first = end) {
    while (end < order.size() && order[end].first == order[first].first) ++end;
    const float rank = static_cast<float>(first + end) / static_cast<float>(2 * order.size());
    for (size_t i = first; i < end; ++i) {
      levels[points.cells[order[i].second]] = (rank + scaled[order[i].second]) / 2;
    }
  }
  return levels;
}

/// The skewness of what is left when the overall slope on each axis is taken out.
float measureRelief(const Map& levels, const std::vector<int>& cells) {
  const auto count = static_cast<float>(cells.size());
  std::vector<float> rest, axis(cells.size());
  for (const int cell : cells) rest.push_back(levels[cell]);
  const auto center = [&](std::vector<float>& values) {
    const float mean = std::reduce(values.begin(), values.end()) / count;
    for (float& value : values) value -= mean;
  };
  const auto dot = [](const std::vector<float>& a, const std::vector<float>& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0f);
  };
  center(rest);
  for (const int stride : {1, kSide}) {
    std::ranges::transform(cells, axis.begin(),
                           [&](int cell) { return placeOf(cell / stride % kSide); });
    center(axis);
    const float slope = dot(rest, axis) / (dot(axis, axis) + 1e-6f);
    for (size_t i = 0; i < rest.size(); ++i) rest[i] -= slope * axis[i];
  }
  float cubes = 0;
  for (const float value : rest) cubes += value * value * value;
  const float spread = std::sqrt(dot(rest, rest) / count) + 0.01f;
  return std::tanh(cubes / count / (2 * spread * spread * spread));
}

/// Points spread evenly over the known cells.
struct Cloud {
  std::vector<float> x, y, z;
};

struct Plane {
  float across = 0, down = 0, offset = 0;
  /// The share of the points that lie on it.
  float support = 0;
};

constexpr float kPlaneTolerance = 0.05f;

/// The best of the planes through three points each (Fischler and Bolles, 1981).
Plane findLargestPlane(const Cloud& cloud) {
  using simd::Floats;
  constexpr int kTrials = 128;
  const auto& [x, y, z] = cloud;
  // Seeded, so that one map always gets one answer.
  std::minstd_rand random(1);
  Plane best;
  for (int trial = 0; trial < kTrials; ++trial) {
    const size_t a = random() % z.size();
    const size_t b = random() % z.size();
    const size_t c = random() % z.size();
    const float area = (x[b] - x[a]) * (y[c] - y[a]) - (x[c] - x[a]) * (y[b] - y[a]);
    if (std::abs(area) < 0.02f) continue;
    const float across = ((z[b] - z[a]) * (y[c] - y[a]) - (z[c] - z[a]) * (y[b] - y[a])) / area;
    const float down = ((z[c] - z[a]) * (x[b] - x[a]) - (z[b] - z[a]) * (x[c] - x[a])) / area;
    const float offset = z[a] - across * x[a] - down * y[a];
    Floats closeness{};
    for (size_t i = 0; i < z.size(); i += simd::kLanes) {
      const Floats plane = across * simd::load(&x[i]) + down * simd::load(&y[i]) + offset;
      const Floats height = (simd::load(&z[i]) - plane) * (1 / kPlaneTolerance);
      closeness += simd::max(1.0f - height * height, Floats{});
    }
    const float support = simd::sum(closeness) / static_cast<float>(z.size());
    if (support > best.support) best = {across, down, offset, support};
  }
  return best;
}

/// On which side of the largest plane the rest lies. It counts for more, the larger that plane is.
float measureGround(const Points& points) {
  constexpr uint32_t kSamples = 256;
  Cloud cloud;
  for (uint32_t sample = 0; sample < kSamples; ++sample) {
    const size_t i = spreadPlace(sample, points.cells.size());
    cloud.x.push_back(placeOf(points.cells[i] % kSide));
    cloud.y.push_back(placeOf(points.cells[i] / kSide));
    cloud.z.push_back(points.values[i]);
  }
  normalize(cloud.z);
  const Plane plane = findLargestPlane(cloud);
  float balance = 0;
  float total = 0.1f;
  for (uint32_t i = 0; i < kSamples; ++i) {
    const float height =
        cloud.z[i] - plane.across * cloud.x[i] - plane.down * cloud.y[i] - plane.offset;
    const float weight = std::clamp(std::abs(height) - kPlaneTolerance, 0.0f, 0.3f);
    balance += std::copysign(weight, height);
    total += weight;
  }
  return std::pow(plane.support, 3.0f) * balance / total;
}

/// How far five evenly spaced values stray from a straight line, for the span of their ends.
float bendOf(const std::array<float, 5>& run) {
  const auto [a, b, c, d, e] = run;
  const float strays =
      std::abs(b - (3 * a + e) / 4) + std::abs(c - (a + e) / 2) + std::abs(d - (a + 3 * e) / 4);
  return strays / std::abs(a - e);
}

/// Each sloping run of cells that is straight as it is, or in its reciprocals, votes for that one.
float measureStraightness(const Map& grid) {
  float votes = 0;
  float voters = 25;
  for (const int gap : {4, 8}) {
    for (const auto& [along, across] : {std::pair{1, kSide}, {kSide, 1}}) {
      for (int line = 0; line < kSide; line += 2) {
        for (int start = 0; start + 4 * gap < kSide; ++start) {
          std::array<float, 5> run{};
          for (int i = 0; i < 5; ++i) run[i] = grid[line * across + (start + i * gap) * along];
          const float slope = std::abs(run[0] - run[4]) / (run[0] + run[4]);
          if (!(slope > 0.03f)) continue;
          const float bend = bendOf(run);
          for (float& value : run) value = 1 / value;
          const float reciprocalBend = bendOf(run);
          const float sum = bend + reciprocalBend;
          if (!std::isnormal(sum) || std::min(bend, reciprocalBend) > std::min(slope, 0.3f))
            continue;
          votes += (reciprocalBend - bend) / sum;
          ++voters;
        }
      }
    }
  }
  return votes / voters;
}

/// The levels as they lie or transposed, with the border repeated beyond it.
class Lines {
 public:
  Lines(const Map& levels, bool runDown) : padded_({kSide + 2 * kMargin, kSide + 2 * kMargin}) {
    const auto inside = [](int at) { return std::clamp(at - kMargin, 0, kSide - 1); };
    for (int y = 0; y < padded_.height(); ++y) {
      for (int x = 0; x < padded_.width(); ++x) {
        padded_(x, y) = runDown ? levels(inside(y), inside(x)) : levels(inside(x), inside(y));
      }
    }
  }

  float operator()(int along, int line) const { return padded_(along + kMargin, line + kMargin); }

 private:
  static constexpr int kMargin = 7;
  Map padded_;
};

/// How many more of the cells around a step lie below its middle than above, as a share.
float shareBelow(const Lines& at, int x, int y) {
  const float middle = (at(x - 1, y) + at(x + 1, y)) / 2;
  int balance = 0;
  for (const int dy : {-7, -3, 0, 3, 7}) {
    for (const int dx : {-7, -3, 3, 7}) {
      balance += (at(x + dx, y + dy) < middle) - (at(x + dx, y + dy) > middle);
    }
  }
  return static_cast<float>(balance) / 20;
}

/// Walks along every row and column, and weighs its slopes and its steps.
void measureLines(const Map& levels, PolarityCues& cues) {
  constexpr int kFloorStart = kSide * 5 / 8;
  // As if there were always a few steps that say nothing, so that a few others cannot say much.
  float steps = 20;
  for (const bool runDown : {false, true}) {
    const Lines at(levels, runDown);
    for (int y = 0; y < kSide; ++y) {
      for (int x = 0; x < kSide; ++x) {
        const float before = at(x - 1, y) - at(x - 3, y);
        const float rise = at(x + 1, y) - at(x - 1, y);
        const float after = at(x + 3, y) - at(x + 1, y);
        if (before * after > 0) {
          const float slope = std::abs(before) < std::abs(after) ? before : after;
          cues.hollowness += softSign(slope, 0.02f) * placeOf(x);
        }
        if (runDown && x >= kFloorStart) cues.floor += softSign(rise, 0.02f);

        const float leap =
            std::abs(rise) - 1.5f * std::max(std::abs(before), std::abs(after)) - 0.01f;
        if (leap <= 0) continue;
        const float weight = softSign(leap, 0.06f);
        const float rising = std::copysign(weight, rise);
        const auto change = [&](int side) {
          return softSign(std::abs(at(side, y + 2) - at(side, y - 2)), 0.03f);
        };
        steps += weight;
        cues.facing -= rising * placeOf(x);
        cues.convexity += weight * shareBelow(at, x, y);
        cues.rounding += weight * (softSign(after, 0.01f) - softSign(before, 0.01f)) / 2;
        cues.steadiness += rising * (change(x - 2) - change(x + 2));
        if (runDown) cues.tops += rising;
      }
    }
  }
  for (float* cue : {&cues.facing, &cues.convexity, &cues.rounding, &cues.steadiness, &cues.tops}) {
    *cue /= steps;
  }
  cues.hollowness /= kSide * kSide;
  cues.floor /= kSide * (kSide - kFloorStart);
}

}  // namespace

PolarityCues measurePolarityCues(const Map& grid, bool hasTrueZero) {
  Points points;
  for (int cell = 0; cell < kSide * kSide; ++cell) {
    if (std::isnan(grid[cell])) continue;
    points.cells.push_back(cell);
    points.values.push_back(grid[cell]);
  }
  Map levels = toLevels(points);
  PolarityCues cues{.relief = measureRelief(levels, points.cells),
                    .ground = measureGround(points),
                    .straightness = hasTrueZero ? measureStraightness(grid) : 0};
  fillHoles(levels);
  measureLines(levels, cues);
  return cues;
}

}  // namespace rgbd
