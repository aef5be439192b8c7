// Local Background Enclosure, for one patch.
#pragma once

#include "methods/lbe/enclosure.h"

namespace rgbd::explain {

/// A patch's background at one threshold.
struct EnclosureLevel {
  std::vector<int32_t> background;
  lbe::Enclosure enclosure;
};

struct EnclosureTrace {
  float radius = 0;
  float fillSigma = 0;
  float gapSigma = 0;
  /// One for each threshold.
  std::vector<EnclosureLevel> levels;
};

EnclosureTrace traceEnclosure(const Regions& patches, int patch, std::span<const float> thresholds);

}  // namespace rgbd::explain
