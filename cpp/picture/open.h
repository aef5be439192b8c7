// The one way in: from a photo and its depth, as people have them, to a Picture.
#pragma once

#include "depth/interpret.h"
#include "picture/picture.h"

namespace rgbd {

struct OpenOptions {
  DepthHints hints;
  /// Takes the photo whole and without depth, whatever it shows.
  bool isColorOnly = false;
  /// Reads no depth. Of a side-by-side picture, the photo's half is still taken.
  bool isPhotoOnly = false;
  /// The size of a map that was made from this photo, perhaps reduced. A side-by-side picture is
  /// left whole if it has that shape.
  std::optional<Size> shape;
  /// The depth was found in the photo's file, and is left out if it cannot be used.
  bool isDepthOptional = false;
};

/// Checks that the two are not swapped, and reads the depth as it fits the photo. Without `depth`,
/// a side-by-side picture gives its own.
Picture openPicture(Raster photo, std::optional<Raster> depth, const OpenOptions& options = {});

/// The same, from the bytes of files.
Picture openPicture(Bytes photo, std::optional<Bytes> depth, const OpenOptions& options = {});

/// Depth on its own, or for a photo that is open; of a side-by-side picture, the depth's half.
Depth openDepth(Raster depth, const DepthHints& hints = {}, const UprightPhoto* photo = nullptr);

/// Depth for a photo that is closed, and of which a small copy is left. Depth of another shape is
/// read on its own.
Depth openDepthFor(Raster depth, const DepthHints& hints, const UprightPhoto& smallCopy);

}  // namespace rgbd
