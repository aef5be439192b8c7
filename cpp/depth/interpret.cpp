#include "depth/interpret.h"

#include <cmath>

#include "depth/coding.h"
#include "depth/hole_markers.h"
#include "depth/polarity.h"

namespace rgbd {

Depth interpretDepth(Raster raster, const DepthHints& hints, const UprightPhoto* photo) {
  const InputName name = raster.name;
  const std::optional<Coding> coding = findCoding(raster);
  if (!coding) {
    name.fail(ErrorCode::NotDepth,
              "is a colour picture, not depth: it is neither grey nor drawn with a known colour "
              "map, and holds no depth inside. Export the raw values, as a 16-bit PNG or an NPY.");
  }
  Depth depth{.nearGuessed = !hints.near,
              .format = raster.format,
              .bitDepth = coding->isPacked() ? 24 : raster.bitDepth,
              .range = hints.range};
  depth.format.coding = coding->name();
  const bool isFloat = raster.isFloat;
  const int orientation = raster.orientation;
  Map values = decodeValues(std::move(raster), *coding);

  std::vector<float> markers = hints.holes.value_or(std::vector<float>{});
  if (!hints.holes && !coding->isDrawn())
    markers = findHoleMarkers(values, depth.bitDepth, isFloat);
  const bool hasBackdrop = hints.near != Near::High && std::ranges::count(markers, INFINITY) == 0 &&
                           hasInfiniteBackdrop(values);
  if (!markHoles(values, markers, hasBackdrop)) {
    name.fail(ErrorCode::EmptyDepth,
              "has no valid pixel. Check how it was exported, or leave it out.");
  }
  if (photo != nullptr) {
    Raster fitted{.samples = std::move(values),
                  .name = name,
                  .format = depth.format,
                  .orientation = orientation};
    fitToPhoto(fitted, *photo);
    values = toValues(std::move(fitted));
  }
  depth.values = std::move(values);

  // Only distances are stored in these ways.
  const bool isDistance = hasBackdrop || coding->isPacked() || coding->kind == Coding::Kind::Hue;
  depth.near = hints.near ? *hints.near : isDistance ? Near::Low : guessNear(depth);
  return depth;
}

Raster toRaster(const Depth& depth) {
  return {.samples = depth.values->clone(),
          .name = {"depth map"},
          .format = {.placement = Placement::Memory},
          .bitDepth = depth.bitDepth,
          .white = 0};
}

}  // namespace rgbd
