#include "methods/common/frame.h"

#include <array>
#include <cmath>

#include "base/boxes.h"

namespace rgbd {
namespace {

constexpr int kDeepestFrame = 20;

/// One side of a plane, seen from its edge inwards.
struct Side {
  const float* corner;
  ptrdiff_t along, inward;
  int length;

  /// Sobel's response to an edge that runs along the side.
  float edge(int place, int depth) const {
    const float* at = corner + place * along + depth * inward;
    const auto step = [&](ptrdiff_t offset) { return at[offset + inward] - at[offset - inward]; };
    return depth == 0 ? 0 : std::abs(step(-along) + 2 * step(0) + step(along));
  }
};

/// The width of the frame on one side: just past its innermost straight edge, or else 0.
int frameWidth(const Side& side) {
  constexpr float kFaintestEdge = 40;
  constexpr double kLeastShare = 0.6;
  for (int depth = kDeepestFrame - 1; depth > 0; --depth) {
    int count = 0;
    for (int place = 1; place + 1 < side.length; ++place) {
      const float edge = side.edge(place, depth);
      if (edge < kFaintestEdge) continue;
      if (edge >= std::max(side.edge(place, depth - 1), side.edge(place, depth + 1))) ++count;
    }
    if (count > kLeastShare * side.length) return depth + 2;
  }
  return 0;
}

/// Left, top, right and bottom. Two framed sides are taken to mean four.
std::array<int, 4> findFrame(const Map& lightness) {
  const auto [width, height] = lightness.size();
  if (std::min(width, height) < 3 * kDeepestFrame) return {};
  const float* first = lightness.data();
  const float* last = lightness.end() - 1;
  std::array widths{frameWidth({first, width, 1, height}), frameWidth({first, 1, width, width}),
                    frameWidth({last, -width, -1, height}), frameWidth({last, -1, -width, width})};
  if (std::ranges::count(widths, 0) <= 2) widths.fill(std::ranges::max(widths));
  return widths;
}

}  // namespace

Map detectInsideFrame(const MethodInput& input,
                      Map (*detect)(const Scene& inside, const MethodInput& input)) {
  const Scene& scene = input.scene();
  const auto [left, top, right, bottom] = findFrame(scene.lab().l);
  const Size size{scene.size().width - left - right, scene.size().height - top - bottom};
  if (size == scene.size()) return detect(scene, input);

  const Scene inside(partOf(scene.color(), {left, top, size.width, size.height}), Nearness{});
  Map map(scene.size(), 0);
  paste(detect(inside, input), left, top, map);
  return map;
}

}  // namespace rgbd
