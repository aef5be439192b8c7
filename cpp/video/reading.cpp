#include "video/reading.h"

#include "scene/nearness.h"

namespace rgbd {
namespace {

using Range = std::array<float, 2>;

/// The scale stands for as long as the scene fits it. A camera that travels drags it along.
Range follow(Range scale, Range own) {
  constexpr float kSlack = 0.25f;
  const float slack = kSlack * (own[1] - own[0]);
  for (const int end : {0, 1})
    scale[end] = std::clamp(scale[end], own[end] - slack, own[end] + slack);
  return scale;
}

}  // namespace

DepthReading readingOf(const Depth& depth) {
  return {depth.near, depth.range ? depth.range : findRange(depth, depth.near),
          depth.range.has_value()};
}

DepthReading readingAfter(const DepthReading& before, const Depth& depth, bool isNearStated) {
  const Near near = isNearStated ? depth.near : before.near;
  if (depth.range) return {near, depth.range, true};
  if (before.isFixed) return {near, before.range, true};
  const std::optional<Range> own = findRange(depth, near);
  if (!own || !before.range) return {near, own};
  // Values with nothing in common are depth of another kind.
  const Range& scale = *before.range;
  if (scale[1] < (*own)[0] || (*own)[1] < scale[0]) return readingOf(depth);
  return {near, follow(scale, *own)};
}

Depth readAs(Depth depth, const DepthReading& reading) {
  depth.near = reading.near;
  depth.range = reading.range;
  return depth;
}

}  // namespace rgbd
