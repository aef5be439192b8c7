// What decides whether parts belong together.
#pragma once

#include <map>

#include "objects/parts.h"
#include "objects/plane.h"

namespace rgbd {

struct Part {
  int area = 0;
  int coreArea = 0;
  /// The cells of its core that are just above the support.
  int footing = 0;
  bool isGoods = false;
  /// Of goods: the plane of the core.
  PlaneFit fit;
  /// Of goods: the core's mean change of slope along a row. It is above 0 inside a cup.
  float hollowness = 0;

  bool stands() const { return footing >= 10; }
};

/// The pairs of cells at which two parts meet.
struct Border {
  /// For each pair, how much nearer the first part's core is, as a share of the distance.
  std::vector<float> gaps;
  /// How many of the pairs lie across a step.
  int steps = 0;

  float shareWithin(float gap) const;
};

/// By the labels of the two parts, the lower first.
using Borders = std::map<std::pair<int, int>, Border>;

/// By label.
std::vector<Part> measureParts(const Surface& surface, const Map& levels, const Cells& chosen,
                               const Parts& parts);

Borders findBorders(const Surface& surface, const Parts& parts);

}  // namespace rgbd
