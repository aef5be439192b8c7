// Where salient objects tend to be: near, central, and apart from the picture's edge.
#pragma once

#include "regions/graph.h"

namespace rgbd {

/// A scene has only relative depth. Where a method wants distances, it is taken to be a room.
constexpr float kNearestMeters = 2;
constexpr float kFarthestMeters = 4;

inline float nominalMeters(float nearness) {
  return kFarthestMeters - nearness * (kFarthestMeters - kNearestMeters);
}

/// 1 up to the median depth, and falling to 0 behind it (Ju et al., 2014).
Map depthPrior(const Map& nearness);

/// A Gaussian that falls to 1/e at the middle of each edge (Ju et al., 2014).
Map centerPrior(Size size);

/// How unlike two patches are in Lab colour and depth together (Ren et al., 2015).
float featureDistance(const Regions& patches, int i, int j);

/// Row i holds the cheapest paths from patch i, or `limit` if that is less. A step costs what its
/// `featureDistance` exceeds `allowance` by.
Map geodesics(const Regions& patches, const Graph& graph, float allowance, float limit);

/// exp(−d²/2σ²), cut to 0 beyond 3σ.
float cutGaussian(float distance, float sigma);

/// For each patch, how likely it is background: how much of the area that resembles it lies on
/// the picture's edge (Ren et al., 2015, after Zhu et al., 2014).
std::vector<float> backgroundness(const Regions& patches, const Graph& adjacent);

/// Multiplies each pixel by the prior's.
void weigh(Map& map, const Map& prior);

}  // namespace rgbd
