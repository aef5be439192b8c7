// The field's measures of a saliency map against a mask, in the variants of PySODMetrics 1.6.2.
#pragma once

#include "metrics/levels.h"
#include "rgbd/types.h"

namespace rgbd::metrics {

/// Scores one map, after stretching it to span 0..1. Throws SizeMismatch if the sizes differ.
Scores score(const Levels& map, const Mask& mask);

}  // namespace rgbd::metrics
