#include "bridge.h"
#include "objects/list.h"
#include "outputs/masks.h"
#include "state.h"

namespace rgbd::js {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(JsObjects)
EMSCRIPTEN_DECLARE_VAL_TYPE(ListSettings)

SalientObject toObject(const val& item) {
  SalientObject object{.box = toBox(item["box"]),
                       .centerX = item["center"]["x"].as<double>(),
                       .centerY = item["center"]["y"].as<double>(),
                       .area = item["area"].as<double>(),
                       .id = item["id"].as<int>()};
  if (item["distance"].isNumber()) object.distance = item["distance"].as<float>();
  return object;
}

void describe(const SalientObject& object, bool hasMask, val& item) {
  item.set("id", object.id);
  item.set("box", fromBox(object.box));
  item.set("center", fromPoint(object.centerX, object.centerY));
  item.set("area", object.area);
  item.set("score", object.score);
  if (object.distance) item.set("distance", *object.distance);
  if (object.position) {
    const auto [x, y, z] = *object.position;
    item.set("position", fromPoint(x, y));
    item["position"].set("z", z);
  }
  if (hasMask) item.set("mask", copyOut<Uint8Array>(drawMask(object).pixels()));
}

JsObjects objects(const Saliency& map, Depth* depth, const ListSettings& settings) {
  std::vector<SalientObject> previous;
  for (const val& item : emscripten::vecFromJSArray<val>(settings["previous"])) {
    previous.push_back(toObject(item));
  }
  const GivenState detection(settings["state"], settings["isNearStated"]);
  ObjectOptions options{.threshold = settings["threshold"].as<float>(),
                        .keepsShapes = settings["masks"].isTrue(),

                        .previous = previous};
  if (const val camera = settings["camera"]; !camera.isUndefined()) {
    options.camera = {camera["fx"].as<double>(), camera["fy"].as<double>(),
                      camera["cx"].as<double>(), camera["cy"].as<double>(), sizeOf(camera)};
  }
  return listOf<JsObjects>(
      listObjects(rowsOf(map), depth, options, detection.get()),
      [&](const SalientObject& object, val& item) { describe(object, options.keepsShapes, item); });
}

}  // namespace

EMSCRIPTEN_BINDINGS(objects) {
  using namespace emscripten;
  register_type<JsObjects>(
      "{ id: number; box: { x: number; y: number; width: number; height: number }; "
      "center: { x: number; y: number }; area: number; score: number }[]");
  register_type<ListSettings>(
      "{ threshold: number; masks: boolean; previous: readonly object[]; camera?: object; "
      "state?: object; isNearStated?: boolean }");
  function("objects", &objects, allow_raw_pointers());
}

}  // namespace rgbd::js
