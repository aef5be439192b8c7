#include "metrics/levels.h"

#include <cmath>
#include <vector>

#include "base/resize.h"
#include "base/values.h"
#include "rgbd/error.h"

namespace rgbd::metrics {
namespace {

std::span<const float> scaleRow(const Levels& levels, int y, float white, std::span<float> values) {
  std::transform(levels.row(y), levels.row(y) + values.size(), values.begin(),
                 [=](float level) { return level / white; });
  return values;
}

}  // namespace

Scale scaleOf(const Levels& map) {
  // A plain loop, which compilers vectorise and `std::minmax_element` is not.
  uint8_t low = 255;
  uint8_t high = 0;
  for (const uint8_t level : map) {
    low = std::min(low, level);
    high = std::max(high, level);
  }
  return low < high ? Scale{low, high} : Scale{};
}

Levels toLevels(const Map& map) {
  constexpr float kHalfLevel = 0.5f / 255;
  size_t inRange = 0;
  for (const float value : map) inRange += (value > -kHalfLevel) & (value < 1 + kHalfLevel);
  if (inRange < map.area()) {
    throw Error(ErrorCode::InvalidArgument,
                "A map has values that are not between 0 and 1. Scale it to that range.");
  }
  Levels levels(map.size());
  toGrayLevels(map.pixels(), levels.pixels());
  return levels;
}

Levels toLevels(Raster raster) {
  auto* levels = std::get_if<Levels>(&raster.samples);
  if (levels != nullptr && raster.white == 255) return std::move(*levels);

  const bool isFloat = raster.isFloat;
  float white = raster.white;
  Map values = toValues(std::move(raster));
  float highest = 0;
  for (float& value : values) {
    if (!isFloat && std::isnan(value)) value = 0;
    highest = std::max(highest, value);
  }
  if (isFloat) return toLevels(values);

  // Labels and 8-bit levels are often saved in wider integers.
  if (white == 0) white = UINT16_MAX;
  if (highest <= UINT8_MAX) white = std::min<float>(white, UINT8_MAX);
  for (float& value : values) value /= white;
  return toLevels(values);
}

void writeAsMap(const Levels& levels, float white, const RowSink& sink) {
  std::vector<float> values(levels.width());
  for (int y = 0; y < levels.height(); ++y) sink(y, scaleRow(levels, y, white, values));
}

Levels resizeLevels(const Levels& map, Size size) {
  std::vector<float> values(map.width());
  const auto readRow = [&](int y) { return scaleRow(map, y, UINT8_MAX, values).data(); };
  Levels resized(size);
  resizeRows(readRow, map.size(), size, [&](int y, std::span<const float> row) {
    toGrayLevels(row, {resized.row(y), row.size()});
  });
  return resized;
}

}  // namespace rgbd::metrics
