#pragma once

#include "outputs/map_rows.h"
#include "picture/picture.h"

namespace rgbd {

/// Laplacian propagation on anyone's map. The result has the map's size.
void refine(const MapRows& map, const Picture& picture, const RowSink& sink);

}  // namespace rgbd
