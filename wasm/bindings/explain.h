// What `rgbd-saliency/explain` passes around: a scene and its regions as plain data.
#pragma once

#include "bridge.h"
#include "regions/regions.h"

namespace rgbd::js {

/// Its type is declared in wasm/src/explain.
EMSCRIPTEN_DECLARE_VAL_TYPE(Record)

inline Record newRecord() { return Record(val::object()); }

Regions toRegions(const Record& record);

/// `{ color, nearness, featureless, regions }`.
Record fromScene(const Scene& scene, const Regions& regions);

}  // namespace rgbd::js
