#pragma once

#include <vector>

#include "base/components.h"
#include "scene/scene.h"

namespace rgbd {

/// A scene cut into regions, with the means of each. A region may be empty; its area is then 0.
struct Regions {
  /// Each pixel's region.
  Labels labels;
  /// In pixels.
  std::vector<float> area;
  /// Centres, 0..1 on each axis.
  std::vector<float> x, y;
  std::vector<float> l, a, b;
  /// All 0 for a scene without depth.
  std::vector<float> nearness;

  int count() const { return static_cast<int>(area.size()); }

  float squaredColorDistance(int i, int j) const {
    return (l[i] - l[j]) * (l[i] - l[j]) + (a[i] - a[j]) * (a[i] - a[j]) +
           (b[i] - b[j]) * (b[i] - b[j]);
  }
};

/// Measures the regions numbered 0 to `count` − 1.
Regions describeRegions(const Scene& scene, Labels labels, int count);

/// The mean of a map of the scene's size over each region.
std::vector<float> averageByRegion(const Regions& regions, const Map& map);

/// A map with each region's value on its pixels.
Map paintRegions(const Regions& regions, std::span<const float> values);

}  // namespace rgbd
