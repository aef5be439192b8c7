#include "outputs/refine.h"

#include "regions/propagation.h"

namespace rgbd {

void refine(const MapRows& map, const Picture& picture, const RowSink& sink) {
  map.expectShapeOf(picture.size());
  const Map small = map.resized(picture.scene().size());
  resizeRows(propagate(picture.fineRegions(), small), map.size(), sink);
}

}  // namespace rgbd
