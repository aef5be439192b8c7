#pragma once

#include "rgbd/image.h"

namespace rgbd {

/// The orientation, 1 to 8, in a block of EXIF data. Damaged data counts as upright: the picture
/// beside it is still good.
int exifOrientation(Bytes exif);

}  // namespace rgbd
