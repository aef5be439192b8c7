#include "scene/scene.h"

#include <cmath>

#include "base/resize.h"
#include "scene/transparency.h"

namespace rgbd {

Size workingSize(Size photo) {
  constexpr double kArea = 320 * 240;
  constexpr double kShortestSide = 64;
  const double width = std::clamp(std::sqrt(kArea * photo.width / photo.height), kShortestSide,
                                  kArea / kShortestSide);
  return {static_cast<int>(std::lround(width)), static_cast<int>(std::lround(kArea / width))};
}

Scene::Scene(const Photo& photo, const Depth* depth)
    : Scene(photo, depth, workingSize(photo.size())) {}

Scene::Scene(const Photo& photo, const Depth* depth, Size size)
    : color_(resize(photo, size, backdropFor(photo))),
      nearness_(depth != nullptr ? makeNearness(*depth, color_.size()) : Nearness{}) {}

Scene::Scene(Photo color, Nearness nearness)
    : color_(std::move(color)), nearness_(std::move(nearness)) {}

const LabImage& Scene::lab() const {
  if (!lab_) lab_ = toLab(color_);
  return *lab_;
}

}  // namespace rgbd
