#include "objects/list.h"

#include "base/sampling.h"
#include "base/values.h"
#include "depth/fit.h"
#include "objects/identity.h"
#include "objects/separate.h"
#include "objects/surface.h"
#include "rgbd/error.h"
#include "video/reading.h"

namespace rgbd {
namespace {

void checkDepth(const Depth& depth, Size map, bool hasCamera) {
  if (!haveSameShape(depth.values->size(), map)) {
    throw Error(ErrorCode::SizeMismatch,
                "The depth map is " + depth.values->size().text() + " and the saliency map is " +
                    map.text() + ", which is another shape. Give the depth that belongs to " +
                    "this map, or the Picture that was opened with it.");
  }
  if (hasCamera && !holdsDistances(depth)) {
    const std::string reason = depth.near == Near::High ? "high values are near, as in disparity"
                               : depth.bitDepth <= 8    ? "there are only 8 bits, on no known scale"
                                                        : "some values are not above 0";
    throw Error(ErrorCode::InvalidArgument,
                "A camera needs depth that holds distances, but in this one " + reason +
                    ". Give distances as 16-bit or float values, or leave the camera out.");
  }
}

std::optional<float> medianDepth(const SalientObject& object, Size map, const Map& depth) {
  constexpr double kMostSamples = 640 * 480;
  const int stride = static_cast<int>(std::ceil(object.area / kMostSamples));
  const double across = static_cast<double>(depth.width()) / map.width;
  std::vector<float> values;
  for (const auto& [y, begin, end] : object.shape) {
    const float* row = depth.row(cellCenter(y, map.height, depth.height()));
    for (int x = begin + y % stride; x < end; x += stride) {
      const float value = row[static_cast<int>((x + 0.5) * across)];
      if (std::isfinite(value)) values.push_back(value);
    }
  }
  if (values.empty()) return std::nullopt;
  return valueAtRank(values, values.size() / 2);
}

std::array<double, 3> locate(const SalientObject& object, double distance, Size map,
                             const Camera& camera) {
  const double column = object.centerX * camera.size.width / map.width - 0.5;
  const double row = object.centerY * camera.size.height / map.height - 0.5;
  return {(column - camera.cx) * distance / camera.fx, (row - camera.cy) * distance / camera.fy,
          distance};
}

Depth readAsDetected(const Depth& depth, const Previous& detection) {
  if (detection.state == nullptr || detection.isNearStated) return depth;
  const std::optional<DepthReading>& detected = detection.state->reading;
  if (!detected || detected->near == depth.near) return depth;
  return readAs(depth, {readingAfter(*detected, depth, false).near});
}

std::vector<SalientObject> listInSpace(const MapRows& map, const Depth& depth,
                                       const ObjectOptions& options) {
  checkDepth(depth, map.size(), options.camera.has_value());
  std::vector<SalientObject> objects = separateObjects(map, options.threshold, depth);
  for (SalientObject& object : objects) {
    object.distance = medianDepth(object, map.size(), *depth.values);
    if (options.camera && object.distance) {
      object.position = locate(object, *object.distance, map.size(), *options.camera);
    }
  }
  return objects;
}

}  // namespace

std::vector<SalientObject> listObjects(const MapRows& map, const Depth* depth,
                                       const ObjectOptions& options, const Previous& detection) {
  std::vector<SalientObject> objects =
      depth != nullptr ? listInSpace(map, readAsDetected(*depth, detection), options)
                       : findObjects(map, options.threshold, options.keepsShapes);
  giveIds(objects, options.previous);
  return objects;
}

}  // namespace rgbd
