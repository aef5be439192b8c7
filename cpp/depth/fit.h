// Making depth lie as its photo does.
#pragma once

#include "decode/raster.h"

namespace rgbd {

/// A photo, with what its depth may need to know of how it was stored.
struct UprightPhoto {
  Photo pixels;
  InputName name{"photo"};
  /// The EXIF orientation that has been applied.
  int orientation = 1;
};

/// Whether the shapes agree within a few percent, beyond what rounding the sides explains.
bool haveSameShape(Size a, Size b);

/// Whether the depth has the photo's shape in some way that it may lie.
bool canFit(const Raster& depth, const UprightPhoto& photo);

/// Turns the depth's values where they must be. Where they could lie in more than one way, the one
/// whose edges agree with the photo is taken. Throws SizeMismatch if they have another shape.
void fitToPhoto(Raster& depth, const UprightPhoto& photo);

/// Stretches upright depth over the photo that it was inside, which is stored at `photo` with this
/// orientation. Throws SizeMismatch if that has lost the shape that the depth's metadata states.
void fitToStatedPhoto(Raster& depth, Size stated, Size photo, int orientation);

}  // namespace rgbd
