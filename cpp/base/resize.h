// Resampling: each axis is averaged by area where it shrinks and interpolated where it grows.
#pragma once

#include <functional>

#include "rgbd/image.h"

namespace rgbd {

/// Gives row `y` of an image. The pointer need only last until the next call.
using RowSource = std::function<const float*(int y)>;

/// Takes the rows of a map, top to bottom, so that a large one never has to be held whole.
using RowSink = std::function<void(int y, std::span<const float> row)>;

void resizeRows(const RowSource& source, Size from, Size to, const RowSink& sink);
void resizeRows(const Map& map, Size size, const RowSink& sink);

/// A sink that stores the rows in `map`.
RowSink writeInto(Map& map);

Map resize(const Map& map, Size size);

/// Maps `zero` to 0 and `one` to 1, cuts off what lies beyond them, and resizes. NaN is left out of
/// each average, and stays where there is nothing else.
Map resizeAroundHoles(const Map& map, Size size, float zero, float one);

/// The result is opaque: what is transparent is seen against the grey `backdrop`.
Photo resize(const Photo& photo, Size size, uint8_t backdrop = 255);

/// What is transparent stays so, and lends no colour to what is not.
Photo resizeWithAlpha(const Photo& photo, Size size);

/// `size`, reduced in proportion until its longer side is at most `longerSide`.
Size fitWithin(Size size, int longerSide);

}  // namespace rgbd
