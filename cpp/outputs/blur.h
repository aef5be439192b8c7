#pragma once

#include "outputs/map_rows.h"
#include "picture/picture.h"

namespace rgbd {

/// The picture's photo at `size`, sharp only where the map stands out. `scene` is the picture's.
/// If that has depth, blur grows with the distance from the subject. A strength of 1 gives at most
/// a Gaussian of about 1.4% of the picture's width.
Photo blurBackground(Picture&& picture, const Scene& scene, const MapRows& map, Size size,
                     float strength);

}  // namespace rgbd
