// Holding a map to the object that a user asks for.
#pragma once

#include "base/resize.h"
#include "rgbd/types.h"

namespace rgbd {

/// From the photo's pixels to shares of its width and height, which all that follows takes.
/// Throws InvalidArgument for a point off the photo, or a box with none of the photo in it.
Choice toShares(const Choice& choice, Size photo);

/// Overrules the map where it contradicts the choice: outside the box, and around each point.
void enforce(const Choice& choice, Map& map);

/// A sink for a map of `size` that keeps each point's own pixel on the right side of one half.
RowSink pinningPoints(const Choice& choice, Size size, const RowSink& sink);

}  // namespace rgbd
