#include "bridge.h"
#include "fusion/fuse.h"
#include "fusion/map_sets.h"
#include "picture/picture.h"

namespace rgbd::js {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(Names)
EMSCRIPTEN_DECLARE_VAL_TYPE(NamedMaps)

std::string fusionWeightsName(const std::string& method, const Names& names) {
  return fusion::weightsNameFor(method, emscripten::vecFromJSArray<std::string>(names));
}

Saliency fuse(const std::string& method, const NamedMaps& named, Network* network) {
  const val object = val::global("Object");
  const auto names = emscripten::vecFromJSArray<std::string>(object.call<val>("keys", named));
  const val values = object.call<val>("values", named);
  std::vector<MapRows> maps;
  maps.reserve(names.size());
  for (size_t i = 0; i < names.size(); ++i) maps.push_back(rowsOf(Saliency(values[i])));
  return streamMap(maps.at(0).size(),
                   [&](const RowSink& sink) { fusion::fuse(method, names, maps, network, sink); });
}

NamedMaps fundamentalMaps(const Picture& picture, int maxSize) {
  const std::vector<Map> maps = fusion::fundamentalMaps(picture.scene());
  const Size size = fitWithin(picture.size(), maxSize);
  val named = val::object();
  for (size_t i = 0; i < maps.size(); ++i) {
    named.set(std::string(fusion::kFundamentalMaps[i]),
              streamMap(size, [&](const RowSink& sink) { resizeRows(maps[i], size, sink); }));
  }
  return NamedMaps(named);
}

}  // namespace

EMSCRIPTEN_BINDINGS(fusion) {
  using namespace emscripten;
  register_type<Names>("string[]");
  register_type<NamedMaps>("Record<string, { width: number; height: number; data: Float32Array }>");
  function("fusionWeightsName", &fusionWeightsName);
  function("fuse", &fuse, allow_raw_pointers());
  function("fundamentalMaps", &fundamentalMaps);
}

}  // namespace rgbd::js
