#pragma once

#include <optional>
#include <vector>

#include "base/resize.h"

namespace rgbd {

/// The object that a user asks for.
struct Choice {
  struct Frame {
    float left, top, right, bottom;
  };
  struct Point {
    float x, y;
    /// Whether it is on the object.
    bool keep = true;
  };

  std::optional<Frame> box;
  std::vector<Point> points;

  bool empty() const { return !box && points.empty(); }
};

/// From the photo's pixels to shares of its width and height, which all that follows takes.
/// Throws InvalidArgument for a point off the photo, or a box with none of the photo in it.
Choice toShares(const Choice& choice, Size photo);

/// Overrules the map where it contradicts the choice: outside the box, and around each point.
void enforce(const Choice& choice, Map& map);

/// A sink for a map of `size` that keeps each point's own pixel on the right side of one half.
RowSink pinningPoints(const Choice& choice, Size size, const RowSink& sink);

}  // namespace rgbd
