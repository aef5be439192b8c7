// Operations on a list of values, be they a map's pixels or the scores of regions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace rgbd {

/// Scales the values to span 0..1. Equal values become 0.
void stretch(std::span<float> values);

/// The threshold that best separates the values into two classes (Otsu, 1979), on 256 levels
/// between their extremes. The upper class is the values above it; equal values have none.
float otsuThreshold(std::span<const float> values);

/// The value of that rank among `values`, which it reorders.
float valueAtRank(std::span<float> values, size_t rank);

/// Rounds values from 0..1 to 0..255. NaN becomes 0.
void toGrayLevels(std::span<const float> values, std::span<uint8_t> levels);

}  // namespace rgbd
