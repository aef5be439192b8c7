// A photo's own transparency says where an object can be.
#pragma once

#include "base/resize.h"

namespace rgbd {

/// The grey to see the photo against: white, unless what is solid would be lost on it.
uint8_t backdropFor(const Photo& photo);

/// Passes on the rows of a map of `size`, with nothing left where the photo is transparent.
RowSink withinSolid(const Photo& photo, Size size, RowSink sink);

}  // namespace rgbd
