#pragma once

#include <optional>

#include "depth/depth.h"
#include "scene/lab.h"
#include "scene/nearness.h"

namespace rgbd {

/// The size at which methods see a photo: its shape, and about the area of 320×240, so that
/// every picture costs the same. Neither side is under 64.
Size workingSize(Size photo);

/// What every method is given: a photo and its depth at one small size.
class Scene {
 public:
  /// Brings both to the photo's working size. `depth` may be null.
  Scene(const Photo& photo, const Depth* depth);

  /// Brings both to `size`, whatever their shape.
  Scene(const Photo& photo, const Depth* depth, Size size);

  /// Takes both as they are. `nearness.values` is empty or has the size of `color`.
  Scene(Photo color, Nearness nearness);

  Size size() const { return color_.size(); }
  const Photo& color() const { return color_; }
  const LabImage& lab() const;

  bool hasDepth() const { return !nearness_.values.empty(); }
  const Map& nearness() const { return nearness_.values; }
  float relief() const { return nearness_.relief; }

 private:
  Photo color_;
  Nearness nearness_;
  mutable std::optional<LabImage> lab_;
};

}  // namespace rgbd
