// Candidate objects as level sets of geodesic distance, after Krähenbühl and Koltun, "Geodesic
// Object Proposals", 2014.
#pragma once

#include "regions/graph.h"

namespace rgbd::legs {

/// Patches, in rising order.
using Candidate = std::vector<int>;

struct Proposals {
  Regions patches;
  Graph adjacent;
  /// At least one, and no two alike.
  std::vector<Candidate> candidates;
};

/// By colour alone.
Proposals proposeObjects(const Scene& scene);

/// How well a candidate agrees with a map.
struct Agreement {
  /// The map's mean within it.
  float precision;
  /// The share of the map's sum that lies within it.
  float coverage;
  /// Their intersection over their union.
  float overlap;
};

/// For each candidate. `values` has the map's mean in each patch.
std::vector<Agreement> measureAgreement(const Proposals& proposals, std::span<const float> values);

/// Adds up the `count` candidates that score highest, each weighted by its score. Returns each
/// patch's share of their total score.
std::vector<float> sumBest(const Proposals& proposals, std::span<const float> scores, int count);

}  // namespace rgbd::legs
