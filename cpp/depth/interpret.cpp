#include "depth/interpret.h"

#include <cmath>

#include "depth/colormap.h"
#include "depth/grid.h"
#include "depth/holes.h"
#include "depth/polarity.h"

namespace rgbd {
namespace {

/// The log odds that low is near, from how such files are usually written.
float conventionalOdds(const Depth& depth, bool isColored) {
  constexpr float kUsual = 3;
  constexpr float kTieBreak = 1e-4f;
  if (depth.format.container == "pfm") return -kUsual;
  if (isColored || depth.bitDepth <= 8) return -kTieBreak;

  // Distances keep clear of zero, and estimated disparity comes down to it.
  float low = INFINITY;
  float high = -INFINITY;
  for (const float value : sampleGrid(depth.values, 32)) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  const float clearance = (high - low) / 20;
  const float belowTop = depth.bitDepth == 16 && high > 32767 ? 65535 - high : INFINITY;
  if (std::min(low, belowTop) <= clearance) return -kTieBreak;
  return low < belowTop ? kUsual : -kUsual;
}

}  // namespace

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

  if (hints.near) {
    depth.near = *hints.near;
  } else {
    const float odds = oddsThatLowIsNear(depth.values) + conventionalOdds(depth, isColored);
    depth.near = odds > 0 ? Near::Low : Near::High;
  }
  return depth;
}

}  // namespace rgbd
