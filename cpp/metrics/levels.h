// What is scored: 8-bit grey levels, as in the files that researchers exchange.
#pragma once

#include "base/resize.h"
#include "decode/raster.h"

namespace rgbd::metrics {

using Levels = Image<uint8_t>;

/// 1 on the object and 0 elsewhere.
using Mask = Image<uint8_t>;

/// Guards the published formulas against division by zero. It is MATLAB's `eps`.
constexpr double kEpsilon = 0x1p-52;

/// The levels that stand for 0 and for 1: a map's extremes or, if it is constant, 0 and 255.
struct Scale {
  int low = 0;
  int high = 255;

  double span() const { return high - low; }
};

Scale scaleOf(const Levels& map);

/// The levels that the map would have in a PNG file.
/// Throws InvalidArgument if a value is not between 0 and 1.
Levels toLevels(const Map& map);

/// The levels of a decoded file. Colour counts by its luma, and what is transparent as black.
Levels toLevels(Raster raster);

/// Gives the levels as a map in which `white` is 1.
void writeAsMap(const Levels& levels, float white, const RowSink& sink);

/// The map at another size, whatever its shape, and rounded to levels again as the field's tools
/// do.
Levels resizeLevels(const Levels& map, Size size);

}  // namespace rgbd::metrics
