#pragma once

#include "bridge.h"
#include "outputs/objects.h"

namespace rgbd::js {

/// `{ x, y, width, height }`.
EMSCRIPTEN_DECLARE_VAL_TYPE(JsBox)

val fromPoint(double x, double y);
JsBox fromBox(const Box& box);
Box toBox(const val& box);

}  // namespace rgbd::js
