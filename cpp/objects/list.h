// The front door of `objects`: what stands out in a map, where it is, and which it was before.
#pragma once

#include "outputs/objects.h"
#include "video/state.h"

namespace rgbd {

/// A pinhole camera, in pixels of a photo of `size`. The first pixel's centre is at 0, 0.
struct Camera {
  double fx, fy, cx, cy;
  Size size;
};

struct ListedObject : SalientObject {
  int id = 0;
  /// The median stored depth. Empty where that has only holes.
  std::optional<float> distance;
  /// Of the centre, at that distance: x right, y down and z forward.
  std::optional<std::array<double, 3>> position;
};

struct ListOptions {
  float threshold = kSalient;
  bool keepsShapes = false;
  const Depth* depth = nullptr;
  /// It needs depth.
  std::optional<Camera> camera;
  std::span<const ListedObject> previous;
  /// The detection that made the map. Its depth is read here as it was there.
  Previous detection;
};

/// The objects by falling score. Throws SizeMismatch if the depth has another shape than the map,
/// and InvalidArgument for a camera with depth that is not distance.
std::vector<ListedObject> listObjects(const MapRows& map, const ListOptions& options);

/// The object's box, with 255 on its shape and 0 elsewhere.
Image<uint8_t> drawMask(const SalientObject& object);

}  // namespace rgbd
