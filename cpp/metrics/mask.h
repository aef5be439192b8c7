// Reading a true mask, in the forms that data sets and labelling tools save.
#pragma once

#include "metrics/levels.h"

namespace rgbd::metrics {

/// Where the object is, by the rules in docs/scoring.md. Throws InvalidArgument if the picture
/// could be read in two ways, or in none.
Mask toMask(Raster raster);

}  // namespace rgbd::metrics
