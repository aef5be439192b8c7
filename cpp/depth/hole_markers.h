// Finding the pixels that hold no measurement. Each rule treats both ends of the scale alike, so a
// map and its negative have the same holes.
#pragma once

#include <vector>

#include "rgbd/image.h"

namespace rgbd {

/// Whether +Infinity lies like an empty backdrop or a sky, and not like a matcher's failures.
bool hasInfiniteBackdrop(const Map& values);

/// Turns the listed values into NaN, and infinities but for a backdrop. Returns whether any finite
/// value is left.
bool markHoles(Map& values, std::span<const float> markers, bool keepsBackdrop = false);

/// The values that stand for "no measurement" in this map, judged by how they lie among the rest.
std::vector<float> findHoleMarkers(const Map& values, int bitDepth, bool isFloat);

}  // namespace rgbd
