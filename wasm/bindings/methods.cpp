#include "pipeline/methods.h"

#include "bridge.h"

namespace rgbd::js {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(MethodList)
EMSCRIPTEN_DECLARE_VAL_TYPE(MethodFiles)

MethodList listMethods() {
  return listOf<MethodList>(allMethods(), [](const Method& method, val& entry) {
    const val steps = val::array();
    for (const std::string_view step : method.steps) steps.call<void>("push", std::string(step));
    entry.set("name", std::string(method.name));
    entry.set("needsDepth", method.has(kNeedsDepth));
    entry.set("propagates", method.has(kPropagates));
    entry.set("steps", steps);
  });
}

MethodFiles filesOf(const std::string& name) {
  const Method& method = findMethod(name);
  val files = val::object();
  if (!method.weightsFile.empty()) files.set("weights", std::string(method.weightsFile));
  if (!method.backboneFile.empty()) files.set("backbone", std::string(method.backboneFile));
  return MethodFiles(files);
}

}  // namespace

EMSCRIPTEN_BINDINGS(methods) {
  emscripten::register_type<MethodList>(
      "{ name: string; needsDepth: boolean; propagates: boolean; steps: string[] }[]");
  emscripten::register_type<MethodFiles>("{ weights?: string; backbone?: string }");
  emscripten::function("methods", &listMethods);
  emscripten::function("filesOf", &filesOf);
}

}  // namespace rgbd::js
