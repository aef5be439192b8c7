#include "box.h"
#include "map_rows.h"

namespace rgbd::js {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(JsObjects)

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

}  // namespace

EMSCRIPTEN_BINDINGS(objects) {
  using namespace emscripten;
  register_type<JsObjects>(
      "{ box: { x: number; y: number; width: number; height: number }; "
      "center: { x: number; y: number }; area: number; score: number }[]");
  function("objects", &objects);
}

}  // namespace rgbd::js
