#include "pipeline/methods.h"

#include "bridge.h"

namespace rgbd::js {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(MethodList)

MethodList listMethods() {
  const val list = val::array();
  for (const Method& method : allMethods()) {
    const val steps = val::array();
    for (const std::string_view step : method.steps) steps.call<void>("push", std::string(step));
    val entry = val::object();
    entry.set("name", std::string(method.name));
    entry.set("needsDepth", method.has(kNeedsDepth));
    entry.set("propagates", method.has(kPropagates));
    entry.set("steps", steps);
    entry.set("backbone", std::string(method.backbone));
    list.call<void>("push", entry);
  }
  return MethodList(list);
}

}  // namespace

EMSCRIPTEN_BINDINGS(methods) {
  emscripten::register_type<MethodList>(
      "{ name: string; needsDepth: boolean; propagates: boolean; steps: string[]; "
      "backbone: string }[]");
  emscripten::function("methods", &listMethods);
}

}  // namespace rgbd::js
