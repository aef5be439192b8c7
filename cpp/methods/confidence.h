// How far to trust a map of probabilities: its expected overlap with the true object.
#pragma once

#include <array>

#include "rgbd/image.h"

namespace rgbd {

/// A constant 1, then the signs of trouble in a map that `readDoubts` lists.
using Doubts = std::array<float, 8>;

/// `second` is another network's map of the same size, if there is one.
Doubts readDoubts(const Map& map, const Map* second = nullptr);

/// A logistic regression. `training.semantic_fusion.calibrate` fits the weights.
float expectedOverlap(const Doubts& doubts, const Doubts& weights);

}  // namespace rgbd
