#include "matting/level.h"

#include <cmath>

#include "base/color.h"
#include "scene/nearness.h"

namespace rgbd::matting {
namespace {

/// A step in depth is compared with the photo this many pixels to each side.
constexpr int kReach = 4;

float ramp(float value, float from, float to) {
  return std::clamp((value - from) / (to - from), 0.0f, 1.0f);
}

/// Where depth lies true, the photo changes more right at its steps than a few pixels off. That
/// holds on average even if the object has its background's pattern.
class Agreement {
 public:
  /// Looks between a pixel and the one `stride` after it.
  void look(const float* nearness, const Rgba* color, ptrdiff_t stride) {
    constexpr float kLeastRise = 0.06f;
    // In levels. A few very strong edges must not speak for all.
    constexpr float kPlainEdge = 60;

    const auto step = [&](int at) {
      return std::abs(nearness[(at + 1) * stride] - nearness[at * stride]);
    };
    if (step(0) < kLeastRise / kReach) return;
    float rise = 0;
    for (int at = -kReach; at <= kReach; ++at) {
      if (step(at) > step(0)) return;
      rise += step(at);
    }
    if (rise < kLeastRise) return;

    const auto edge = [&](int at) {
      const simd::Floats change = colorOf(color[(at + 1) * stride]) - colorOf(color[at * stride]);
      return std::min(std::sqrt(simd::sum(change * change)), kPlainEdge);
    };
    all_ += rise;
    sharp_ += step(0) + std::max(step(-1), step(1));
    on_ += rise * edge(0);
    before_ += rise * edge(-2);
    after_ += rise * edge(2);
  }

  float trust() const {
    if (all_ == 0) return 0;
    // A photo that shows nothing there does not contradict the depth.
    const float agreement = (on_ + 2 * all_) / (std::max(before_, after_) + all_);
    return ramp(sharp_ / all_, 0.66f, 0.8f) * ramp(agreement, 1.3f, 1.7f);
  }

 private:
  // Sums over the steps, each weighted by its rise.
  float all_ = 0, sharp_ = 0, on_ = 0, before_ = 0, after_ = 0;
};

float measureTrust(const Photo& color, const Map& nearness) {
  constexpr int kLines = 128;
  const auto [width, height] = color.size();
  Agreement agreement;
  for (int y = 0; y < height; y += 1 + height / kLines) {
    for (int x = kReach; x + kReach + 1 < width; ++x)
      agreement.look(&nearness(x, y), &color(x, y), 1);
  }
  for (int y = kReach; y + kReach + 1 < height; ++y) {
    for (int x = 0; x < width; x += 1 + width / kLines)
      agreement.look(&nearness(x, y), &color(x, y), width);
  }
  return agreement.trust();
}

}  // namespace

Level::Level(const Photo& photo, uint8_t backdrop, const Depth* depth)
    : color(photo), backdrop(backdrop) {
  // Depth with much fewer pixels cannot be sharp.
  if (depth == nullptr || 3 * depth->values->area() < photo.area()) return;
  nearness = makeNearness(*depth, photo.size()).values;
  trust = measureTrust(photo, nearness);
  if (trust == 0) nearness = {};
}

}  // namespace rgbd::matting
