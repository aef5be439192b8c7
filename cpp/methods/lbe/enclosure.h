// The feature of Feng et al., "Local Background Enclosure for RGB-D Salient Object Detection",
// 2016. Angles are in turns, clockwise from the right; depths are in units of nearness.
#pragma once

#include <bit>

#include "regions/regions.h"

namespace rgbd::lbe {

constexpr int kBins = 32;

/// Another patch, as seen from the one in question.
struct Neighbor {
  int patch;
  float direction;
  /// How much farther from the camera it is.
  float behind;
};

/// How far a neighbourhood reaches, in pixels: half the diagonal.
float neighborhoodRadius(Size size);

/// Equation 1: the patches within that radius that are more than `threshold` behind it, in order of
/// direction.
std::vector<Neighbor> backgroundSet(const Regions& patches, int patch, float threshold);

/// How a background set lies around its patch.
struct Enclosure {
  /// Bit k is set if there is background between k/32 and (k + 1)/32 of a turn.
  uint32_t filledBins = 0;
  /// The widest angle without background.
  float gapStart = 0;
  float gapWidth = 1;

  bool isFilled(int bin) const { return (filledBins >> bin & 1) != 0; }
  float fill() const { return static_cast<float>(std::popcount(filledBins)) / kBins; }
};

Enclosure enclose(std::span<const Neighbor> background);

/// The σ up to which the fill's thresholds run: that of the depths close around the patch.
float fillSigma(const Regions& patches, int patch);

/// The σ up to which the gap's thresholds run: that of all the depths.
float gapSigma(const Regions& patches);

/// For each patch, F and G of equations 3 and 6: the means over the thresholds of the fill and of
/// 1 − the gap.
struct Distributions {
  std::vector<float> fill, gap;
};

Distributions measureEnclosure(const Regions& patches);

}  // namespace rgbd::lbe
