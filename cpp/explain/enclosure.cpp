#include "explain/enclosure.h"

namespace rgbd::explain {

EnclosureTrace traceEnclosure(const Regions& patches, int patch,
                              std::span<const float> thresholds) {
  EnclosureTrace trace{lbe::neighborhoodRadius(patches.labels.size()),
                       lbe::fillSigma(patches, patch), lbe::gapSigma(patches)};
  for (const float threshold : thresholds) {
    const std::vector<lbe::Neighbor> background = lbe::backgroundSet(patches, patch, threshold);
    EnclosureLevel level{std::vector<int32_t>(background.size()), lbe::enclose(background)};
    std::ranges::transform(background, level.background.begin(), &lbe::Neighbor::patch);
    trace.levels.push_back(std::move(level));
  }
  return trace;
}

}  // namespace rgbd::explain
