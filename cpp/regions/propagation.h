// Laplacian propagation: section III-C of Qu et al., "RGBD Salient Object Detection via Deep
// Fusion", 2017, after Zhou et al., "Learning with Local and Global Consistency", 2004.
#pragma once

#include <functional>

#include "regions/regions.h"

namespace rgbd {

struct PropagationSettings {
  /// How far labels spread, from 0 to just under 1.
  double alpha = 0.98;
  /// δ1 of equation 7, in Lab units.
  double colorSigma = 7;
  /// δ2 of equation 7, in nearness.
  double depthSigma = 0.05;
};

/// The values that are neither surely background nor surely salient.
struct Band {
  float low = 0;
  float high = 0;

  /// 0 up to `low`, 1 from `high`, and rising evenly between.
  float place(float value) const {
    if (value <= low) return 0;
    return value >= high ? 1 : (value - low) / (high - low);
  }
};

/// The paper's τ2 and τ1: Otsu's threshold parts the scores, and then each part again.
Band seedBand(std::span<const float> scores);

/// A region's row of Y.
struct Seed {
  float salient = 0;
  float background = 0;

  /// 1 for salient, −1 for background, 0 for neither.
  int label() const { return static_cast<int>(salient) - static_cast<int>(background); }
};

/// A region outside the band has one label. One inside has a faint share of both, which decides
/// only where no label reaches it. An empty region has none.
std::vector<Seed> chooseSeeds(const Regions& regions, std::span<const float> scores);

/// Equation 7.
double affinity(const Regions& regions, int i, int j, const PropagationSettings& settings);

/// Sees the scores after each of the solver's iterations, with its relative residual.
using PropagationObserver = std::function<void(std::span<const float> scores, double residual)>;

/// Spreads the seeds over the two-ring graph. Returns each region's share of the salient label.
std::vector<float> propagate(const Regions& regions, std::span<const Seed> seeds,
                             const PropagationSettings& settings = {},
                             const PropagationObserver& observe = {});

/// The shares that become 0 and 1 in the map. It is narrower than their range, since labels that
/// leak across an outline leave a haze.
Band shareBand(const Regions& regions, std::span<const float> shares);

/// Propagation on a map of the scene's size, from any source. The result reaches from 0 to the
/// map's own highest region, so that a weak map stays weak.
Map propagate(const Regions& regions, const Map& map, const PropagationSettings& settings = {});

}  // namespace rgbd
