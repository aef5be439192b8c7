#include "map_rows.h"
#include "outputs/crop.h"
#include "outputs/cutout.h"
#include "outputs/phosphenes.h"
#include "outputs/refine.h"

namespace rgbd::js {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(JsBox)
EMSCRIPTEN_DECLARE_VAL_TYPE(JsObjects)

val fromPoint(double x, double y) {
  val point = val::object();
  point.set("x", x);
  point.set("y", y);
  return point;
}

JsBox fromBox(const Box& box) {
  val result = fromPoint(box.x, box.y);
  result.set("width", box.width);
  result.set("height", box.height);
  return JsBox(result);
}

JsObjects objects(const Saliency& map, float threshold) {
  const val list = val::array();
  for (const SalientObject& object : findObjects(rowsOf(map), threshold)) {
    val item = val::object();
    item.set("box", fromBox(object.box));
    item.set("center", fromPoint(object.centerX, object.centerY));
    item.set("area", object.area);
    item.set("score", object.score);
    list.call<void>("push", item);
  }
  return JsObjects(list);
}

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

/// Uses the picture up, as `phosphenes` does.
Pixels cutout(Picture& picture, const Saliency& map) {
  Photo photo = std::move(picture).intoPhoto();
  cutOut(photo, rowsOf(map));
  return fromPhoto(photo);
}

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
  const std::string box = "{ x: number; y: number; width: number; height: number }";
  register_type<JsBox>(box.c_str());
  register_type<JsObjects>(
      ("{ box: " + box + "; center: { x: number; y: number }; area: number; score: number }[]")
          .c_str());
  function("objects", &objects);
  function("crop", &crop);
  function("thumbnail", &thumbnail);
  function("cutout", &cutout);
  function("phosphenes", &phosphenes);
  function("refine", &refineMap);
}

}  // namespace rgbd::js
