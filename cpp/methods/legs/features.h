// What the global search knows of each candidate.
#pragma once

#include <array>

#include "methods/legs/proposals.h"

namespace rgbd::legs {

/// The network reads these as one row of floats. Lengths are shares of the picture's sides.
struct Features {
  /// χ² distances between histograms, from 0 to 1.
  struct Contrast {
    float left, top, right, bottom;
    /// With the patches that touch the candidate, and with all outside it.
    float surround, rest;
  };

  struct Geometry {
    /// The square root of its share of the picture.
    float size;
    float x, y, deviationX, deviationY;
    /// The box around its patches' centres.
    float left, top, right, bottom;
    /// Its share of the patches on the picture's edge.
    float border;
    /// How many links between patches it cuts, for its size.
    float raggedness;
  };

  struct Saliency {
    Agreement agreement;
    /// The map's mean in the patches that touch the candidate.
    float surround;
  };

  Contrast color, chroma;
  /// Among its patches, in L, a and b.
  std::array<float, 3> colorDeviation;
  /// The mean and the lower quartile of the differences in colour across its outline.
  float meanEdge, weakEdge;
  Geometry geometry;
  Saliency local, refined;
};

constexpr int kFeatureCount = sizeof(Features) / sizeof(float);

/// The local map as the candidates that agree best with it show it. Both are by patch.
std::vector<float> refine(const Proposals& proposals, std::span<const float> local);

/// For each candidate. Both maps are by patch.
std::vector<Features> describeCandidates(const Scene& scene, const Proposals& proposals,
                                         std::span<const float> local,
                                         std::span<const float> refined);

}  // namespace rgbd::legs
