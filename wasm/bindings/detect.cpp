#include "pipeline/detect.h"

#include "state.h"

namespace rgbd::js {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(Settings)
EMSCRIPTEN_DECLARE_VAL_TYPE(JsDetection)

Choice toChoice(const val& box, const val& points) {
  Choice choice;
  if (!box.isUndefined()) {
    const auto x = box["x"].as<float>();
    const auto y = box["y"].as<float>();
    choice.box = {x, y, x + box["width"].as<float>(), y + box["height"].as<float>()};
  }
  for (const val& point : emscripten::vecFromJSArray<val>(points)) {
    choice.points.push_back(
        {point["x"].as<float>(), point["y"].as<float>(), !point["keep"].isFalse()});
  }
  return choice;
}

DetectOptions toOptions(const Settings& settings, Network* network, Network* backbone) {
  DetectOptions options{.network = network,
                        .backbone = backbone,
                        .choice = toChoice(settings["box"], settings["points"])};
  if (!settings["propagate"].isUndefined()) options.propagate = settings["propagate"].as<bool>();
  const val steps = settings["steps"];
  const val names = val::global("Object").call<val>("keys", steps);
  for (const std::string& name : emscripten::vecFromJSArray<std::string>(names)) {
    options.switches[name] = !steps[name].isFalse();
  }
  return options;
}

JsDetection detectMap(const Picture& picture, Network* network, Network* backbone,
                      const Settings& settings) {
  const Method& method = findMethod(settings["method"].as<std::string>());
  const DetectOptions options = toOptions(settings, network, backbone);
  const Size size = fitWithin(picture.size(), settings["maxSize"].as<int>());
  const GivenState previous(settings["previous"], settings["isNearStated"]);
  Findings found;
  JsDetection result(streamMap(size, [&](const RowSink& sink) {
    found = detect(method, picture, options, size, sink, previous.get());
  }));
  result.set("confidence", found.confidence ? val(*found.confidence) : val::null());
  result.set("state", fromState(found.state));
  return result;
}

}  // namespace

EMSCRIPTEN_BINDINGS(detect) {
  using namespace emscripten;
  register_type<Settings>(
      "{ method: string; propagate: boolean | undefined; steps: object; maxSize: number; "
      "box: object | undefined; points: readonly object[]; previous: object | undefined; "
      "isNearStated: boolean }");
  register_type<JsDetection>(
      "{ width: number; height: number; data: Float32Array; confidence: number | null; "
      "state: object }");
  class_<Network>("Network")
      .constructor(+[](const Uint8Array& file) { return new Network(toBytes(file).pixels()); })
      .function("method", +[](const Network& network) { return network.method(); });
  function("detect", &detectMap, allow_raw_pointers());
}

}  // namespace rgbd::js
