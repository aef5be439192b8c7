#include "explain/pair.h"

#include "picture/roles.h"

namespace rgbd::explain {

Pairing describePair(const Picture& picture) {
  const bool isPhoto = isSurelyPhoto(picture.photo());
  const Depth* depth = picture.depth();
  if (depth == nullptr) return {isPhoto};
  const PhotoSketch photo(picture.photo());
  const DepthSketch sketch(*depth->values, false);
  return {isPhoto, edgeAgreement(sketch, photo), showsDepthOf(sketch, photo) && !mayBeMask(*depth)};
}

}  // namespace rgbd::explain
