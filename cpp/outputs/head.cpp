#include "outputs/head.h"

#include <array>
#include <cmath>

namespace rgbd {
namespace {

/// Of the square root of the object's area. What is narrower is a hand, a horn or a mast.
constexpr double kNarrowestHead = 0.15;
/// These two are distances below the crown, in widths of the head.
constexpr double kWidestPoint = 0.55;
constexpr double kMiddleOfFace = 0.6;

/// One row of an object.
struct Slice {
  /// Of its longest run, so that two heads side by side do not count as one wide one.
  int width = 0;
  double middle = 0;
};

Slice sliceOf(const float* row, int begin, int end) {
  Slice slice;
  double sum = 0;
  int count = 0;
  for (int x = begin, run = 0; x < end; ++x) {
    run = row[x] > kSalient ? run + 1 : 0;
    slice.width = std::max(slice.width, run);
    if (run == 0) continue;
    sum += x + 0.5;
    ++count;
  }
  slice.middle = sum / std::max(count, 1);
  return slice;
}

/// A sail or a spire is slim, and goes on widening at the rate that it has had from its tip. A head
/// does not.
bool isTapering(const Map& map, int left, int right, int tip, int row) {
  constexpr double kTolerance = 0.2;
  const int width = sliceOf(map.row(row), left, right).width;
  if (width > row - tip) return false;
  return std::ranges::all_of(std::array{2, 3}, [&](int times) {
    const int lower = tip + times * (row - tip);
    if (lower >= map.height()) return false;
    return std::abs(sliceOf(map.row(lower), left, right).width - times * width) <
           kTolerance * times * width;
  });
}

}  // namespace

std::optional<Head> findHead(const Map& map, Size size, const SalientObject& object) {
  const double across = static_cast<double>(map.width()) / size.width;
  const double down = static_cast<double>(map.height()) / size.height;
  const Box& box = object.box;
  const auto left = static_cast<int>(box.x * across);
  const int right =
      std::min(map.width(), static_cast<int>(std::ceil((box.x + box.width) * across)));
  const auto top = static_cast<int>(box.y * down);
  const auto bottom = static_cast<int>((box.y + box.height) * down);

  std::optional<double> crown;
  for (int row = top; row < bottom; ++row) {
    const Slice slice = sliceOf(map.row(row), left, right);
    const double width = slice.width / across;
    const double y = row / down;
    if (width < kNarrowestHead * std::sqrt(object.area)) continue;
    if (!crown) crown = y;
    if (y - *crown >= kWidestPoint * width) {
      if (isTapering(map, left, right, top, row)) break;
      return Head{slice.middle / across, *crown + kMiddleOfFace * width, width};
    }
  }
  return std::nullopt;
}

}  // namespace rgbd
