#include "video/follow.h"

#include "outputs/objects.h"

namespace rgbd {
namespace {

/// Replaces each 1 by its distance from the mask's outside, in city blocks.
void measureInwardness(Map& mask) {
  const auto [width, height] = mask.size();
  // The second sweep runs over the mask turned round, and turns it back.
  for (int sweep = 0; sweep < 2; ++sweep) {
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const float nearest = x == 0 || y == 0 ? 0 : std::min(mask(x - 1, y), mask(x, y - 1));
        mask(x, y) = sweep == 0 ? mask(x, y) * (nearest + 1) : std::min(mask(x, y), nearest + 1);
      }
    }
    std::ranges::reverse(mask);
  }
}

/// In shares of the sides. Something before the object may cut it into pieces, but a stray must
/// not stretch the box.
Choice::Bounds frameAround(const std::vector<SalientObject>& pieces, Size size) {
  const double leastArea = std::ranges::max_element(pieces, {}, &SalientObject::area)->area / 8;
  int left = size.width, top = size.height, right = 0, bottom = 0;
  for (const SalientObject& piece : pieces) {
    if (piece.area < leastArea) continue;
    left = std::min(left, piece.box.x);
    top = std::min(top, piece.box.y);
    right = std::max(right, piece.box.x + piece.box.width);
    bottom = std::max(bottom, piece.box.y + piece.box.height);
  }
  // The margin lets the object grow, and win back what was hidden.
  constexpr float kMargin = 0.04f;
  const float across = kMargin * (right - left);
  const float down = kMargin * (bottom - top);
  return {(left - across) / size.width, (top - down) / size.height, (right + across) / size.width,
          (bottom + down) / size.height};
}

}  // namespace

Choice chooseAgain(const Echo& echo, Size size) {
  const Size small = echo.logOdds.size();
  Map mask(small);
  std::ranges::transform(echo.logOdds, mask.begin(), [](float odds) { return odds > 0; });
  const std::vector<SalientObject> pieces = findObjects(mask);
  if (pieces.empty()) return {};
  const auto [left, top, right, bottom] = frameAround(pieces, small);
  Choice choice;
  choice.box = {left * size.width, top * size.height, right * size.width, bottom * size.height};

  // A point is obeyed whatever lies under it, so it goes only where the frames agree.
  std::ranges::transform(mask, echo.trust, mask.begin(),
                         [](float inside, float trust) { return trust > 0.5f ? inside : 0; });
  measureInwardness(mask);
  const float* innermost = std::ranges::max_element(mask);
  constexpr float kLeastInwardness = 3;
  if (*innermost < kLeastInwardness) return choice;
  const auto row = (innermost - mask.begin()) / small.width;
  const auto column = (innermost - mask.begin()) % small.width;
  choice.points.push_back(
      {(column + 0.5f) * size.width / small.width, (row + 0.5f) * size.height / small.height});
  return choice;
}

}  // namespace rgbd
