#include "picture/open.h"

#include "decode/decode.h"
#include "depth/panels.h"
#include "picture/roles.h"

namespace rgbd {
namespace {

void checkNotSwapped(const Raster& photo, const Raster& depth) {
  if (!areSwapped(photo, depth)) return;
  photo.name.fail(ErrorCode::SwappedInputs,
                  "looks like a depth map, and the " + depth.name.text +
                      " like a photo. They seem swapped: give the photo first.");
}

Raster depthHalfOf(Raster raster) {
  std::optional<Raster> panel = takeDepthPanel(raster);
  return std::move(panel ? *panel : raster);
}

UprightPhoto toUpright(Raster raster) {
  InputName name = raster.name;
  const int orientation = raster.orientation;
  return {toPhoto(std::move(raster)), std::move(name), orientation};
}

}  // namespace

Picture openPicture(Raster photo, std::optional<Raster> depth, const OpenOptions& options) {
  if (depth) depth = depthHalfOf(std::move(*depth));
  const std::optional<Size> shape = depth ? depth->size() : options.shape;
  std::optional<Raster> panel;
  if (shape ? !haveSameShape(*shape, photo.size()) : !options.isColorOnly) {
    panel = takeDepthPanel(photo);
  }
  if (depth && !options.isDepthOptional) checkNotSwapped(photo, *depth);
  if (!depth) depth = std::move(panel);
  if (options.isColorOnly || options.isPhotoOnly) depth.reset();

  UprightPhoto upright = toUpright(std::move(photo));
  std::optional<Depth> values;
  try {
    if (depth) values = interpretDepth(std::move(*depth), options.hints, &upright);
  } catch (const Error&) {
    if (!options.isDepthOptional) throw;
  }
  return Picture(std::move(upright), std::move(values));
}

Picture openPicture(Bytes photo, std::optional<Bytes> depth, const OpenOptions& options) {
  std::optional<Raster> values;
  if (depth) values = decodeRaster({*depth, {"depth map"}});
  return openPicture(decodeRaster({photo, {"photo"}}), std::move(values), options);
}

Depth openDepth(Raster depth, const DepthHints& hints, const UprightPhoto* photo) {
  return interpretDepth(depthHalfOf(std::move(depth)), hints, photo);
}

Depth openDepthFor(Raster depth, const DepthHints& hints, const UprightPhoto& smallCopy) {
  Raster half = depthHalfOf(std::move(depth));
  const bool fits = canFit(half, smallCopy);
  return interpretDepth(std::move(half), hints, fits ? &smallCopy : nullptr);
}

}  // namespace rgbd
