// Each piece of evidence is in log odds that the low values are the near ones, and they add up.
// The cues' weights come from a logistic regression on NLPR's 700 training maps, 26 table tops of
// OSD, and rendered bins, streets and stereo scenes. docs/accuracy.md says how often it is right.
#include "depth/polarity.h"

#include <cmath>
#include <numeric>

#include "base/values.h"
#include "depth/polarity_cues.h"

namespace rgbd {
namespace {

constexpr int kSide = kCueGridSide;
constexpr float kLargestShort = 65535;
constexpr float kSparse = 0.125f;

/// What the kind of values says, and how far the scene is to be trusted beside it.
struct Prior {
  float odds = 0;
  /// How sure it is that the picture is upright. Sensors are held any way round; photos are not.
  float uprightness = 1;
  bool hasTrueZero = false;
};

constexpr float kMostlyDisparity = -0.5f;
constexpr Prior kSensor{.odds = 4, .uprightness = 0, .hasTrueZero = true};

/// The median of up to five pixels in a cell, which no speckle moves. NaN if all are holes.
float sampleCell(const Map& values, int column, int row) {
  const auto pixel = [](int cell, int quarter, int length) {
    return static_cast<int>((4 * cell + quarter) * int64_t{length} / (int64_t{4} * kSide));
  };
  std::array<float, 5> found{};
  int count = 0;
  for (const auto& [x, y] : {std::pair{2, 2}, {1, 2}, {3, 2}, {2, 1}, {2, 3}}) {
    const float value = values(pixel(column, x, values.width()), pixel(row, y, values.height()));
    if (std::isfinite(value)) found[count++] = value;
  }
  if (count == 0) return NAN;
  // An odd number has one middle, which is the same for a map and its negative.
  if (count % 2 == 0) --count;
  std::fill(found.begin() + count, found.end(), INFINITY);
  std::ranges::sort(found);
  return found[count / 2];
}

/// The share of the cells that hold a value.
float coverageOf(const Map& grid) {
  const auto known = std::ranges::count_if(grid, [](float value) { return !std::isnan(value); });
  return static_cast<float>(known) / (kSide * kSide);
}

Map toGrid(const Map& values) {
  Map grid({kSide, kSide});
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) grid(x, y) = sampleCell(values, x, y);
  }
  if (coverageOf(grid) > kSparse) return grid;

  // Sampling misses most of a sparse map's points.
  for (int y = 0; y < values.height(); ++y) {
    float* cells = grid.row(static_cast<int>(int64_t{y} * kSide / values.height()));
    for (int x = 0; x < values.width(); ++x) {
      if (std::isfinite(values(x, y))) cells[int64_t{x} * kSide / values.width()] = values(x, y);
    }
  }
  return grid;
}

/// A few hundred of a grid's values. `low` and `high` leave out a fiftieth at each end.
struct Spread {
  std::vector<float> values;
  float lowest = INFINITY, highest = -INFINITY;
  float low, median, high;
  float coverage;

  explicit Spread(const Map& grid) : coverage(coverageOf(grid)) {
    const int stride = coverage > kSparse ? 7 : 1;
    int known = 0;
    for (const float value : grid) {
      if (std::isnan(value)) continue;
      if (known++ % stride == 0) values.push_back(value);
      lowest = std::min(lowest, value);
      highest = std::max(highest, value);
    }
    low = valueAtRank(values, values.size() / 50);
    median = valueAtRank(values, values.size() / 2);
    high = valueAtRank(values, values.size() - 1 - values.size() / 50);
  }
};

/// Whether every value is a whole number of this unit, and not of a much larger one.
bool isCountedIn(float unit, const std::vector<float>& values) {
  constexpr double kMostUnits = 1 << 24;
  int divisor = 0;
  for (const float value : values) {
    const double count = value / static_cast<double>(unit);
    if (std::abs(count) > kMostUnits || std::abs(count - std::round(count)) > 0.02) return false;
    divisor = std::gcd(divisor, static_cast<int>(std::round(count)));
  }
  return unit == 1 || divisor <= 10;
}

/// Estimators' pictures keep to their authors' habits. Jet is used for everything.
float oddsOfDrawing(std::string_view coding) {
  if (coding == "magma" || coding == "inferno" || coding == "plasma") return -2;
  if (coding == "Spectral") return 2;
  return coding == "jet" ? 0 : kMostlyDisparity;
}

Prior priorOf(const Depth& depth, const Spread& spread) {
  const auto& [values, lowest, highest, low, median, high, coverage] = spread;
  const bool isWhole = isCountedIn(1, values);
  if (depth.bitDepth <= 8 || !depth.format.coding.empty() || (isWhole && highest <= 255)) {
    return {oddsOfDrawing(depth.format.coding)};
  }

  // Distances keep clear of zero. An estimate comes down to it, or is stretched to fill its scale.
  const bool fillsShorts = isWhole && highest > 60000 && highest <= kLargestShort &&
                           (high > kLargestShort / 2 || lowest < median / 8);
  const bool isClearOfZero = low > 0 && low > median / 8 && !fillsShorts;
  if (depth.format.container == "pfm") return {.odds = -1.5f, .hasTrueZero = isClearOfZero};
  if (coverage < kSparse && low > 0 && !fillsShorts) return kSensor;
  if (!isClearOfZero) return {kMostlyDisparity};
  if (isWhole || isCountedIn(0.001f, values)) return kSensor;
  // Other floats may be metres, or their reciprocals, or a stereo camera's pixels.
  return {.odds = 0.7f, .uprightness = 0.7f, .hasTrueZero = true};
}

float oddsOfScene(const Map& grid, const Prior& prior) {
  const PolarityCues cues = measurePolarityCues(grid, prior.hasTrueZero);
  const float anyWayRound = 14 * cues.facing + 12 * cues.convexity + 17 * cues.rounding +
                            17 * cues.steadiness + 32 * cues.hollowness + 2.7f * cues.relief +
                            3.2f * cues.ground + 9.5f * cues.straightness;
  // Things before one large plane may well be seen from above, where there is no down.
  const float upright = (4.4f * cues.floor + 3.6f * cues.tops) * (1 - std::abs(cues.ground));
  return -(anyWayRound + prior.uprightness * upright);
}

float oddsThatLowIsNear(const Depth& depth, Map grid) {
  const Spread spread(grid);
  const Prior prior = priorOf(depth, spread);
  if (prior.hasTrueZero) {
    // A reflection, or a gap to far away, would pass for a small thing before its ground.
    for (float& value : grid) {
      if (value < spread.low / 2 || value > 2 * spread.high) value = NAN;
    }
  }
  // Between a few points, the shapes are those of the filling.
  const float trust = std::min(1.0f, 4 * spread.coverage);
  return prior.odds + trust * oddsOfScene(grid, prior);
}

/// What to take the values from to get distances, if they seem to count down from it: a camera's
/// z axis may point backward, and a 16-bit picture may have been inverted.
std::optional<float> findTop(const Spread& spread) {
  const auto& [values, lowest, highest, low, median, high, coverage] = spread;
  if (high < 0) return 0;
  const bool isInverted = low > kLargestShort / 2 && high <= kLargestShort &&
                          kLargestShort - high > (kLargestShort - median) / 8;
  if (isInverted && isCountedIn(1, values)) return kLargestShort;
  return std::nullopt;
}

}  // namespace

Near guessNear(const Depth& depth) {
  Map grid = toGrid(*depth.values);
  if (coverageOf(grid) == 0) return Near::Low;
  const std::optional<float> top = findTop(Spread(grid));
  if (top) std::ranges::transform(grid, grid.begin(), [&](float value) { return *top - value; });
  const bool isLow = oddsThatLowIsNear(depth, std::move(grid)) > 0;
  return isLow != top.has_value() ? Near::Low : Near::High;
}

}  // namespace rgbd
