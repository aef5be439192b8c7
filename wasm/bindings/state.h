#pragma once

#include "bridge.h"
#include "video/state.h"

namespace rgbd::js {

/// `wasm/src/state.ts` has its type, and checks it.
EMSCRIPTEN_DECLARE_VAL_TYPE(State)

State fromState(const FrameState& state);
FrameState toState(const State& state);

/// A state that may be undefined.
class GivenState {
 public:
  GivenState(const val& state, const val& isNearStated) : isNearStated_(isNearStated.isTrue()) {
    if (!state.isUndefined()) state_ = toState(State(val(state)));
  }

  Previous get() const { return {state_ ? &*state_ : nullptr, isNearStated_}; }

 private:
  std::optional<FrameState> state_;
  bool isNearStated_;
};

}  // namespace rgbd::js
