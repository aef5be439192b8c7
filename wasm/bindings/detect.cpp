#include "pipeline/detect.h"

#include "bridge.h"

namespace rgbd::js {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(Settings)

DetectOptions toOptions(const Settings& settings, Network* network) {
  DetectOptions options{network};
  if (!settings["propagate"].isUndefined()) options.propagate = settings["propagate"].as<bool>();
  const val steps = settings["steps"];
  const val names = val::global("Object").call<val>("keys", steps);
  for (const std::string& name : emscripten::vecFromJSArray<std::string>(names)) {
    options.switches[name] = !steps[name].isFalse();
  }
  return options;
}

Saliency detectMap(const Picture& picture, Network* network, const Settings& settings) {
  const Method& method = findMethod(settings["method"].as<std::string>());
  const DetectOptions options = toOptions(settings, network);
  const Size size = fitWithin(picture.size(), settings["maxSize"].as<int>());
  return streamMap(size,
                   [&](const RowSink& sink) { detect(method, picture, options, size, sink); });
}

}  // namespace

EMSCRIPTEN_BINDINGS(detect) {
  using namespace emscripten;
  register_type<Settings>(
      "{ method: string; propagate: boolean | undefined; steps: object; maxSize: number }");
  class_<Network>("Network")
      .constructor(+[](const Uint8Array& file) { return new Network(toBytes(file).pixels()); })
      .function("method", +[](const Network& network) { return network.method(); });
  function("checkMethod", +[](const std::string& name) { findMethod(name); });
  function("detect", &detectMap, allow_raw_pointers());
}

}  // namespace rgbd::js
