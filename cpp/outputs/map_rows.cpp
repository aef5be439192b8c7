#include "outputs/map_rows.h"

#include <cmath>

#include "rgbd/error.h"

namespace rgbd {

std::span<const float> MapRows::row(int y) const {
  // Resampling may overshoot by a rounding error.
  constexpr float kReach = 0.501f;
  const std::span<const float> values(source_(y), size_.width);
  int strays = 0;
  for (const float value : values) strays += std::abs(value - 0.5f) <= kReach ? 0 : 1;
  if (strays > 0) {
    throw Error(ErrorCode::InvalidArgument,
                "Row " + std::to_string(y) +
                    " of the saliency map has a value that is not from 0 to 1. Scale the map, "
                    "and replace any NaN.");
  }
  return values;
}

Map MapRows::resized(Size size) const {
  Map map(size);
  resizeRows([&](int y) { return row(y).data(); }, size_, size, writeInto(map));
  return map;
}

void MapRows::expectShapeOf(Size photo) const {
  // Scaling rounds the smaller picture's shorter side, by less than a pixel.
  const double skew = std::abs(static_cast<double>(size_.width) * photo.height -
                               static_cast<double>(size_.height) * photo.width);
  if (skew < std::max({photo.width, photo.height, size_.width, size_.height})) return;
  throw Error(ErrorCode::SizeMismatch,
              "The saliency map is " + size_.text() + " but the photo is " + photo.text() +
                  ". Use this photo's own map, or resize the map to its shape.");
}

}  // namespace rgbd
