#include "explain/preview.h"

#include "base/sampling.h"
#include "scene/transparency.h"

namespace rgbd::explain {

Photo previewPhoto(const Photo& photo, int longerSide) {
  return resize(photo, fitWithin(photo.size(), longerSide), backdropFor(photo));
}

Map previewDepth(const Depth& depth, int longerSide) {
  const Size size = depth.values->size();
  return sampleGrid(*depth.values, wholeOf(size), fitWithin(size, longerSide));
}

}  // namespace rgbd::explain
