// Moving arrays between JavaScript and the core. Views of the heap are made afresh for each copy,
// because any allocation may move it.
#pragma once

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include "outputs/map_rows.h"

namespace rgbd::js {

using emscripten::val;

EMSCRIPTEN_DECLARE_VAL_TYPE(Uint8Array)
EMSCRIPTEN_DECLARE_VAL_TYPE(Float32Array)
EMSCRIPTEN_DECLARE_VAL_TYPE(Int32Array)
/// `{ width, height, data }` with RGBA bytes.
EMSCRIPTEN_DECLARE_VAL_TYPE(Pixels)
/// `{ width, height, data }` with floats.
EMSCRIPTEN_DECLARE_VAL_TYPE(Saliency)
/// `{ x, y, width, height }`.
EMSCRIPTEN_DECLARE_VAL_TYPE(JsBox)

/// A typed array on the heap itself, good until the next allocation.
template <class Value>
val viewOf(std::span<Value> values) {
  return val(emscripten::typed_memory_view(values.size(), values.data()));
}

/// A new typed array with the values.
template <class Array, class Values>
Array copyOut(const Values& values) {
  return Array(viewOf(std::span(values)).template call<val>("slice"));
}

/// Fills `values` from a typed array, from its element `first` on.
template <class Value>
void copyIn(const val& array, std::span<Value> values, size_t first = 0) {
  viewOf(values).template call<void>("set",
                                     array.call<val>("subarray", first, first + values.size()));
}

/// A copy of a typed array.
template <class Value>
std::vector<Value> toVector(const val& array) {
  std::vector<Value> values(array["length"].as<size_t>());
  copyIn(array, std::span(values));
  return values;
}

/// An array with one object for each item, filled in by `describe`.
template <class List = val, class Items, class Describe>
List listOf(const Items& items, Describe describe) {
  val list = val::array();
  for (const auto& item : items) {
    val entry = val::object();
    describe(item, entry);
    list.call<void>("push", entry);
  }
  return List(list);
}

/// A file's bytes, as one row.
Image<uint8_t> toBytes(const Uint8Array& array);

/// The `width` and `height` of an object.
Size sizeOf(const val& picture);

/// An object with `width`, `height` and `data`.
val pictureOf(Size size, const val& data);

Photo toPhoto(const Pixels& pixels);
Pixels fromPhoto(const Photo& photo);
Saliency fromMap(const Map& map);

val fromPoint(double x, double y);
JsBox fromBox(const Box& box);
Box toBox(const val& box);

/// From an object with `box` and `mask`.
ObjectMask toObjectMask(const val& object);

inline Near toNear(const val& name) {
  return name.strictlyEquals(val("low")) ? Near::Low : Near::High;
}
inline val fromNear(Near near) { return val(near == Near::Low ? "low" : "high"); }

/// Reads a map from JavaScript's memory in strips, so that it is never on the heap whole.
MapRows rowsOf(const Saliency& map);

/// A map in JavaScript's memory, filled by the sink that `produce` is given. No copy of it is
/// ever on the heap, which cannot shrink.
Saliency streamMap(Size size, const std::function<void(const RowSink&)>& produce);

}  // namespace rgbd::js
