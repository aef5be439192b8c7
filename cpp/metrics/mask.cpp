#include "metrics/mask.h"

#include <array>
#include <cmath>
#include <numeric>

namespace rgbd::metrics {
namespace {

/// The field counts what is brighter than this as the object.
constexpr int kMiddle = 128;
constexpr int kWhite = 255;
/// Levels up to this are black to the eye, so they can only be the numbers of classes.
constexpr int kHighestClass = 20;

/// How many pixels have each level, and how many of those lie in an even patch of it.
class Census {
 public:
  explicit Census(const Levels& levels) {
    for (int y = 0; y < levels.height(); ++y) {
      const uint8_t* row = levels.row(y);
      const uint8_t* above = levels.row(std::max(y - 1, 0));
      for (int x = 0; x < levels.width(); ++x) {
        ++counts_[row[x]];
        inPatches_[row[x]] += row[x] == above[x] && row[x] == row[std::max(x - 1, 0)];
      }
    }
    for (int level = 1; level <= kWhite; ++level) {
      if (counts_[level] > 0)
        (2 * inPatches_[level] > counts_[level] ? solid : stray).push_back(level);
    }
  }

  size_t count(int first, int last) const {
    return std::accumulate(counts_.begin() + first, counts_.begin() + last + 1, size_t{0});
  }

  int brightest() const {
    return std::max(solid.empty() ? 0 : solid.back(), stray.empty() ? 0 : stray.back());
  }

  /// The median of the levels from `first` upward.
  int medianFrom(int first) const {
    const size_t total = count(first, kWhite);
    int level = first;
    while (2 * count(first, level) < total) ++level;
    return level;
  }

  /// Labels fill patches. A soft edge or JPEG's ringing strews many levels about.
  bool showsLabels() const {
    if (counts_[0] == 0) return false;
    return brightest() <= kHighestClass || (!solid.empty() && solid.front() <= kMiddle &&
                                            stray.size() <= std::max<size_t>(2, solid.size()));
  }

  /// The levels above 0 that lie mostly in patches, and the others, in rising order.
  std::vector<int> solid, stray;

 private:
  std::array<size_t, 256> counts_{}, inPatches_{};
};

Mask between(Levels levels, int first, int last = kWhite) {
  for (uint8_t& level : levels) level = level >= first && level <= last;
  return levels;
}

/// The lengths of the borders between black, white and the labels in between.
struct Borders {
  size_t blackAndLabel, blackAndWhite, labelAndWhite;
};

Borders measureBorders(const Levels& levels) {
  const auto kindAt = [&](int x, int y) { return (levels(x, y) > 0) + (levels(x, y) == kWhite); };
  size_t lengths[3][3] = {};
  for (int y = 1; y < levels.height(); ++y) {
    for (int x = 1; x < levels.width(); ++x) {
      ++lengths[kindAt(x, y)][kindAt(x - 1, y)];
      ++lengths[kindAt(x, y)][kindAt(x, y - 1)];
    }
  }
  const auto both = [&](int a, int b) { return lengths[a][b] + lengths[b][a]; };
  return {both(0, 1), both(0, 2), both(1, 2)};
}

/// Whether these are the numbers 1, 2, 3… stretched to reach white.
bool areEvenlySpaced(const std::vector<int>& levels) {
  const auto count = static_cast<int>(levels.size());
  for (int i = 0; i < count; ++i) {
    if (std::abs(levels[i] - kWhite * (i + 1) / count) > 1) return false;
  }
  return true;
}

Mask fromLabels(Levels levels, const Census& census, bool isColored, const InputName& name) {
  const size_t whiteArea = census.count(kWhite, kWhite);
  if (whiteArea == 0) return between(std::move(levels), 1);

  constexpr size_t kWidestRim = 16;
  const Borders borders = measureBorders(levels);
  const bool whiteIsRim =
      borders.labelAndWhite > borders.blackAndLabel &&
      2 * whiteArea < kWidestRim * (borders.blackAndWhite + borders.labelAndWhite);
  if (whiteIsRim) return between(std::move(levels), 1, kWhite - 1);
  if (isColored) return between(std::move(levels), 1);

  const bool isTrimap = 4 * borders.blackAndWhite < borders.labelAndWhite;
  const bool greyMatters = 100 * census.count(1, kMiddle) > whiteArea;
  const int dimmest = census.solid.front();
  if (!isTrimap && greyMatters && (dimmest <= kHighestClass || areEvenlySpaced(census.solid))) {
    name.fail(ErrorCode::InvalidArgument,
              "has patches of level " + std::to_string(dimmest) +
                  " beside white ones, which may be objects or background. Make every object "
                  "white, and all else black.");
  }
  return between(std::move(levels), kMiddle + 1);
}

/// For a mask with soft edges or noise: the cut is halfway up to the object's own level.
Mask fromShades(Levels levels, const Census& census, bool isColored, const InputName& name) {
  constexpr int kDimmestColor = 48;
  const int brightest = census.brightest();
  int object = census.medianFrom(brightest / 2);
  const auto dimmest = std::ranges::lower_bound(census.solid, kDimmestColor);
  if (isColored && dimmest != census.solid.end()) object = std::min(object, *dimmest);

  const bool isNearlyWhite = object > kWhite * 3 / 4;
  const size_t halfway = census.count(object / 4 + 1, object * 3 / 4);
  const bool hasTwoTones =
      halfway < std::min(census.count(0, object / 4), census.count(object * 3 / 4 + 1, kWhite));
  if (hasTwoTones && !isNearlyWhite) return between(std::move(levels), object / 2 + 1);
  if (brightest <= kMiddle) {
    name.fail(ErrorCode::InvalidArgument,
              "has no clear object on black, and its brightest level is " +
                  std::to_string(brightest) + " of 255. Make the object white.");
  }
  return between(std::move(levels), kMiddle + 1);
}

Mask fromLevels(Levels levels, bool isColored, const InputName& name) {
  // Most masks leave no doubt, which a loop that vectorises can tell.
  uint8_t brightest = 0;
  uint8_t dimmest = kWhite;
  for (const uint8_t level : levels) {
    brightest = std::max(brightest, level);
    dimmest = std::min<uint8_t>(dimmest, level > 0 ? level : kWhite);
  }
  if (dimmest > kMiddle || dimmest == brightest) return between(std::move(levels), 1);

  const Census census(levels);
  return (census.showsLabels() ? fromLabels : fromShades)(std::move(levels), census, isColored,
                                                          name);
}

bool hasColor(Rgba c) {
  constexpr int kLargestTint = 24;
  return std::max({c.r, c.g, c.b}) - std::min({c.r, c.g, c.b}) > kLargestTint;
}

/// A colour's strongest channel, so that red and blue count as much as green. Only white is 255.
uint8_t strengthOf(Rgba c) {
  const bool isVoidInPascalVoc = c.r == 224 && c.g == 224 && c.b == 192;
  if (isVoidInPascalVoc) return 0;
  return std::min<int>(std::max({c.r, c.g, c.b}), hasColor(c) ? kWhite - 1 : kWhite);
}

Mask fromColors(Raster raster) {
  const InputName name = raster.name;
  const Photo& picture = *raster.color();
  const int halfOpaque = (std::ranges::max(picture.pixels(), {}, &Rgba::a).a + 1) / 2;
  Levels levels(picture.size());
  size_t shown = 0;
  size_t black = 0;
  size_t colored = 0;
  size_t changes = 0;
  for (size_t i = 0; i < picture.area(); ++i) {
    levels[i] = 0;
    if (picture[i].a <= halfOpaque) continue;
    levels[i] = strengthOf(picture[i]);
    ++shown;
    black += levels[i] <= kHighestClass;
    colored += hasColor(picture[i]);
    changes += i > 0 && levels[i] != levels[i - 1];
  }

  const bool hasBlack = 100 * black > shown;
  const bool isDrawnOnBlack = hasBlack && 100 * (shown - black) > shown && 5 * changes < shown;
  if (shown < picture.area() && !isDrawnOnBlack) {
    std::ranges::transform(picture, levels.begin(), [&](Rgba c) { return c.a > halfOpaque; });
    return levels;
  }
  const bool isColored = 100 * colored > shown - black;
  if (hasBlack || !isColored) return fromLevels(std::move(levels), isColored, name);

  // A plotting library draws a mask in its colour map, from a dark colour to a bright one.
  constexpr int kDark = 48;
  levels = toLevels(std::move(raster));
  const Scale scale = scaleOf(levels);
  if (scale.low > kDark || scale.high <= kMiddle || scale.span() == kWhite || 5 * changes > shown) {
    name.fail(ErrorCode::InvalidArgument,
              "is in colours, and none of them is clearly the background. Make that black.");
  }
  return between(std::move(levels), kMiddle + 1);
}

/// Integers wider than a byte. Scaling them down must not round a label to black.
Levels fromWideSamples(Raster raster) {
  const float white = raster.white > 0 ? raster.white : UINT16_MAX;
  const Map values = toValues(std::move(raster));
  float highest = 0;
  bool hasTransparency = false;
  for (const float value : values) {
    highest = std::max(highest, value);
    hasTransparency |= std::isnan(value);
  }
  const float step =
      (highest <= kWhite ? std::min<float>(white, kWhite) : std::max(white, highest)) / kWhite;
  const float leastLabel = highest < white / 2 ? 1 : 0;
  Levels levels(values.size());
  std::ranges::transform(values, levels.begin(), [&](float value) -> uint8_t {
    if (highest == 0 && hasTransparency) return !std::isnan(value);
    return value > 0 ? static_cast<uint8_t>(
                           std::clamp<float>(std::round(value / step), leastLabel, kWhite))
                     : 0;
  });
  return levels;
}

}  // namespace

Mask toMask(Raster raster) {
  if (raster.color() != nullptr) return fromColors(std::move(raster));
  const InputName name = raster.name;
  const bool isWide = !raster.isFloat && raster.white != kWhite;
  return fromLevels((isWide ? fromWideSamples(std::move(raster)) : toLevels(std::move(raster))),
                    false, name);
}

}  // namespace rgbd::metrics
