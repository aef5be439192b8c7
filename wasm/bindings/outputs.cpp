#include "bridge.h"
#include "outputs/crop.h"
#include "outputs/phosphenes.h"
#include "outputs/refine.h"

namespace rgbd::js {
namespace {

std::optional<Focus> toFocus(const val& point) {
  if (point.isUndefined()) return std::nullopt;
  return Focus{point["x"].as<double>(), point["y"].as<double>()};
}

JsBox crop(const Saliency& map, double aspect, const val& focus) {
  return fromBox(chooseCrop(rowsOf(map), aspect, toFocus(focus)));
}

Pixels thumbnail(const Picture& picture, const Saliency& map, int width, int height,
                 const val& focus) {
  return fromPhoto(makeThumbnail(picture.photo(), rowsOf(map), {width, height}, toFocus(focus)));
}

/// Uses the picture up.
Pixels phosphenes(Picture& picture, const Saliency& map, int columns, int rows) {
  Photo photo = std::move(picture).intoPhoto();
  drawPhosphenes(photo, rowsOf(map), {columns, rows});
  return fromPhoto(photo);
}

Saliency refineMap(const Saliency& map, const Picture& picture) {
  return streamMap(sizeOf(map), [&](const RowSink& sink) { refine(rowsOf(map), picture, sink); });
}

}  // namespace

EMSCRIPTEN_BINDINGS(outputs) {
  using namespace emscripten;
  function("crop", &crop);
  function("thumbnail", &thumbnail);
  function("phosphenes", &phosphenes);
  function("refine", &refineMap);
}

}  // namespace rgbd::js
