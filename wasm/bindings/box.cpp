#include "box.h"

namespace rgbd::js {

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

Box toBox(const val& box) {
  return {box["x"].as<int>(), box["y"].as<int>(), box["width"].as<int>(), box["height"].as<int>()};
}

EMSCRIPTEN_BINDINGS(box) {
  emscripten::register_type<JsBox>("{ x: number; y: number; width: number; height: number }");
}

}  // namespace rgbd::js
