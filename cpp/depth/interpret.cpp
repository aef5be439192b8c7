#include "depth/interpret.h"

#include "depth/colormap.h"
#include "depth/holes.h"
#include "depth/polarity.h"

namespace rgbd {

Depth interpretDepth(Raster raster, const DepthHints& hints, const UprightPhoto* photo) {
  const Subject subject = raster.subject;
  const Coloring* coloring =
      raster.color() != nullptr ? findDepthColoring(*raster.color()) : &kGray;
  if (coloring == nullptr) {
    subject.fail(
        ErrorCode::NotDepth,
        "is a colour picture, not depth: it is neither grey nor drawn with a known colour "
        "map, and holds no depth inside. Export the raw values, as a 16-bit PNG or an NPY.");
  }
  if (photo != nullptr) fitToPhoto(raster, *photo);

  const bool isColored = coloring != &kGray;
  const bool isFloat = raster.isFloat;
  Depth depth{.nearGuessed = !hints.near,
              .format = raster.format,
              .bitDepth = raster.bitDepth,
              .range = hints.range};
  std::vector<float> markers = hints.holes.value_or(std::vector<float>{});
  if (isColored) {
    depth.format.coding = coloring->name;
    depth.values = invertColoring(*raster.color(), *coloring);
  } else {
    depth.values = toValues(std::move(raster));
    if (!hints.holes) markers = findHoleMarkers(depth.values, depth.bitDepth, isFloat);
  }
  if (!markHoles(depth.values, markers)) {
    subject.fail(ErrorCode::EmptyDepth,
                 "has no valid pixel. Check how it was exported, or leave it out.");
  }

  depth.near = hints.near ? *hints.near : guessNear(depth);
  return depth;
}

}  // namespace rgbd
