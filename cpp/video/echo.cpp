#include "video/echo.h"

#include "base/resize.h"
#include "base/simd.h"
#include "video/flow.h"

namespace rgbd {
namespace {

using simd::Floats;

/// Log-odds are kept within this, so that no one frame outvotes many.
constexpr float kSurest = 7;
constexpr float kLevelsPerUnit = 127.5f / kSurest;

Map toLogOdds(const Map& map) {
  Map odds = map.clone();
  simd::transform(odds.data(), odds.area(), [](Floats p) { return simd::logOdds(p, kSurest); });
  return odds;
}

Floats lanesOf(Rgba pixel) {
  return simd::toFloats(simd::Ints{pixel.r, pixel.g, pixel.b, pixel.a});
}

float sumOfColors(Floats lanes) { return lanes[0] + lanes[1] + lanes[2]; }

Map grayOf(const Photo& photo) {
  Map gray(photo.size());
  std::ranges::transform(photo, gray.begin(),
                         [](Rgba pixel) { return (pixel.r + 2 * pixel.g + pixel.b) * 0.25f; });
  return gray;
}

/// `before`, with each pixel moved to where it is now.
Image<Floats> warp(const Photo& before, const Flow& flow) {
  const auto [width, height] = before.size();
  Image<Floats> source(before.size());
  std::ranges::transform(before, source.begin(), lanesOf);
  Image<Floats> warped(before.size());
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const float fromX = std::clamp(x + flow.x(x, y), 0.0f, width - 1.001f);
      const float fromY = std::clamp(y + flow.y(x, y), 0.0f, height - 1.001f);
      const auto [left, top] = std::pair(static_cast<int>(fromX), static_cast<int>(fromY));
      const auto across = [share = fromX - left](const Floats* at) {
        return at[0] + (at[1] - at[0]) * share;
      };
      const Floats upper = across(&source(left, top));
      warped(x, y) = upper + (across(&source(left, top + 1)) - upper) * (fromY - top);
    }
  }
  return warped;
}

}  // namespace

Photo glimpseOf(const Photo& color) {
  return resize(color, {color.width() / 2, color.height() / 2});
}

void remember(const Map& map, Photo& glimpse) {
  const Map odds = resize(toLogOdds(map), glimpse.size());
  for (size_t i = 0; i < odds.area(); ++i) {
    glimpse[i].a = static_cast<uint8_t>(std::clamp(odds[i] * kLevelsPerUnit + 128, 0.0f, 255.0f));
  }
}

std::optional<Echo> findEcho(const Photo& now, const Photo& before) {
  const Image<Floats> warped = warp(before, findFlow(grayOf(now), grayOf(before)));
  const auto area = static_cast<float>(now.area());
  Floats meanNow{};
  Floats meanBefore{};
  for (size_t i = 0; i < now.area(); ++i) {
    meanNow += lanesOf(now[i]) / area;
    meanBefore += warped[i] / area;
  }
  // A camera's exposure drifts, but not by much in one frame.
  const Floats gain = simd::clamp((meanNow + 1.0f) / (meanBefore + 1.0f), 0.8f, 1.25f);

  Echo echo{Map(now.size()), Map(now.size())};
  float error = 0;
  float contrast = 0;
  for (size_t i = 0; i < now.area(); ++i) {
    echo.logOdds[i] = (warped[i][3] - 127.5f) / kLevelsPerUnit;
    echo.trust[i] = sumOfColors(simd::abs(lanesOf(now[i]) - gain * warped[i])) / 3;
    error += echo.trust[i];
    contrast += sumOfColors(simd::abs(lanesOf(now[i]) - meanNow)) / 3;
  }
  // In a plain scene, grain alone would pass for a cut.
  constexpr float kLeastContrast = 10;
  constexpr float kUnexplainedAtCut = 0.4f;
  if (error > kUnexplainedAtCut * (contrast + kLeastContrast * area)) return std::nullopt;

  // There and back is a blur.
  echo.trust = resize(resize(echo.trust, {now.width() / 2, now.height() / 2}), now.size());
  simd::transform(echo.trust.data(), now.area(), [](Floats errors) {
    constexpr float kTolerance = 20;
    const Floats scaled = errors / kTolerance;
    return simd::exp(-scaled * scaled);
  });
  return echo;
}

void blendIn(const Echo& echo, int age, Map& map) {
  // The first frames count alike, and from then on older ones fade.
  constexpr float kMostKept = 0.85f;
  const float weight = std::min(kMostKept, age / (age + 1.0f));
  const Map trust = resize(echo.trust, map.size());
  const Map before = resize(echo.logOdds, map.size());
  map = toLogOdds(map);
  for (size_t i = 0; i < map.area(); ++i) map[i] += weight * trust[i] * (before[i] - map[i]);
  simd::transform(map.data(), map.area(), simd::sigmoid);
}

}  // namespace rgbd
