#include "state.h"

namespace rgbd::js {
namespace {

val fromReading(const DepthReading& reading) {
  val result = val::object();
  result.set("near", fromNear(reading.near));
  if (reading.range) result.set("range", val::array(reading.range->begin(), reading.range->end()));
  result.set("isFixed", reading.isFixed);
  return result;
}

DepthReading toReading(const val& reading) {
  DepthReading result{.near = toNear(reading["near"]), .isFixed = reading["isFixed"].isTrue()};
  if (const val range = reading["range"]; range.isArray()) {
    result.range = {range[0].as<float>(), range[1].as<float>()};
  }
  return result;
}

}  // namespace

State fromState(const FrameState& state) {
  val photo = val::object();
  photo.set("width", state.photo.width);
  photo.set("height", state.photo.height);
  State result(val::object());
  result.set("photo", photo);
  result.set("orientation", state.orientation);
  result.set("glimpse", fromPhoto(state.glimpse));
  result.set("age", state.age);
  result.set("isChosen", state.isChosen);
  if (state.reading) result.set("reading", fromReading(*state.reading));
  return result;
}

FrameState toState(const State& state) {
  FrameState result{sizeOf(state["photo"]), state["orientation"].as<int>(),
                    toPhoto(Pixels(state["glimpse"])), state["age"].as<int>(),
                    state["isChosen"].isTrue()};
  if (const val reading = state["reading"]; reading.as<bool>()) result.reading = toReading(reading);
  return result;
}

EMSCRIPTEN_BINDINGS(state) { emscripten::register_type<State>("object"); }

}  // namespace rgbd::js
