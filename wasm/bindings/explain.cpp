#include "explain.h"

#include "explain/pair.h"
#include "explain/preview.h"
#include "scene/featureless.h"

namespace rgbd::js {
namespace {

constexpr std::array<std::pair<const char*, std::vector<float> Regions::*>, 7> kMeans{{
    {"area", &Regions::area},
    {"x", &Regions::x},
    {"y", &Regions::y},
    {"l", &Regions::l},
    {"a", &Regions::a},
    {"b", &Regions::b},
    {"nearness", &Regions::nearness},
}};

Record explainPair(const Picture& picture) {
  const explain::Pairing pairing = explain::describePair(picture);
  Record record = newRecord();
  record.set("isPhoto", pairing.isPhoto);
  record.set("agreement", pairing.agreement);
  record.set("isItsDepth", pairing.isItsDepth);
  return record;
}

}  // namespace

Regions toRegions(const Record& record) {
  Regions regions{Labels(sizeOf(record["labels"]))};
  copyIn(record["labels"]["data"], regions.labels.pixels());
  for (const auto& [name, means] : kMeans) regions.*means = toVector<float>(record[name]);
  return regions;
}

Record fromScene(const Scene& scene, const Regions& regions) {
  val described = val::object();
  described.set("labels", pictureOf(scene.size(), copyOut<Int32Array>(regions.labels.pixels())));
  for (const auto& [name, means] : kMeans)
    described.set(name, copyOut<Float32Array>(regions.*means));

  Record record = newRecord();
  record.set("color", fromPhoto(scene.color()));
  record.set("nearness", scene.hasDepth() ? val(fromMap(scene.nearness())) : val::null());
  record.set("featureless", isFeatureless(scene));
  record.set("regions", described);
  return record;
}

EMSCRIPTEN_BINDINGS(explain) {
  emscripten::register_type<Record>("unknown");
  emscripten::function("explainPair", &explainPair);
  emscripten::function(
      "previewPhoto", +[](const Picture& picture, int longerSide) {
        return fromPhoto(explain::previewPhoto(picture.photo(), longerSide));
      });
  emscripten::function(
      "previewDepth", +[](const Depth& depth, int longerSide) {
        return fromMap(explain::previewDepth(depth, longerSide));
      });
}

}  // namespace rgbd::js
