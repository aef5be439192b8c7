#include "depth/fit.h"

namespace rgbd {

bool haveSameShape(Size a, Size b) {
  constexpr double kTolerance = 1.04;
  const auto isWider = [](Size one, Size other) {
    return (one.width - 0.5) / (one.height + 0.5) >
           kTolerance * (other.width + 0.5) / (other.height - 0.5);
  };
  return !isWider(a, b) && !isWider(b, a);
}

void fitToPhoto(Raster& depth, const UprightPhoto& photo) {
  const Size size = depth.size();
  if (haveSameShape(size, photo.pixels.size())) return;
  const bool liesOnItsSide = haveSameShape({size.height, size.width}, photo.pixels.size());
  // Depth that was taken out of a phone's photo lies as the photo's pixels were stored.
  if (liesOnItsSide && photo.orientation >= 5 && depth.orientation == 1) {
    orient(depth, photo.orientation);
    return;
  }
  depth.subject.fail(
      ErrorCode::SizeMismatch,
      "is " + size.text() + " and the " + photo.subject.name + " is " + photo.pixels.size().text() +
          ", which is another shape. " +
          (liesOnItsSide ? "Turn one of them." : "Crop or resize both to the same view."));
}

}  // namespace rgbd
