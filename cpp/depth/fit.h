// Making depth lie as its photo does.
#pragma once

#include "decode/raster.h"

namespace rgbd {

/// A photo, with what its depth may need to know of how it was stored.
struct UprightPhoto {
  Photo pixels;
  Subject subject{"photo"};
  /// The EXIF orientation that has been applied.
  int orientation = 1;
};

/// Whether the shapes agree within a few percent, beyond what rounding the sides explains.
bool haveSameShape(Size a, Size b);

/// Turns the depth where it must be. Throws SizeMismatch if it has another shape.
void fitToPhoto(Raster& depth, const UprightPhoto& photo);

}  // namespace rgbd
