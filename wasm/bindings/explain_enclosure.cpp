#include "explain.h"
#include "methods/lbe/lbe.h"

namespace rgbd::js {
namespace {

Record explainEnclosure(const Picture& picture) {
  const lbe::Stages stages = lbe::runStages(MethodInput(picture));
  val maps = val::object();
  maps.set("enclosure", fromMap(stages.enclosure));
  maps.set("depthPrior", fromMap(stages.depthPrior));
  maps.set("centerPrior", fromMap(stages.centerPrior));
  maps.set("backgroundPrior", fromMap(stages.backgroundPrior));
  maps.set("withPriors", fromMap(stages.withPriors));
  maps.set("mask", fromMap(stages.mask));
  maps.set("result", fromMap(stages.result));

  Record record = fromScene(picture.scene(), stages.patches);
  record.set("fill", copyOut<Float32Array>(stages.distributions.fill));
  record.set("gap", copyOut<Float32Array>(stages.distributions.gap));
  record.set("maps", maps);
  return record;
}

void describeLevel(const Regions& patches, int patch, float threshold, val& level) {
  const std::vector<lbe::Neighbor> background = lbe::backgroundSet(patches, patch, threshold);
  const lbe::Enclosure enclosure = lbe::enclose(background);
  std::vector<int32_t> members(background.size());
  std::ranges::transform(background, members.begin(), &lbe::Neighbor::patch);
  val bins = val::array();
  for (int bin = 0; bin < lbe::kBins; ++bin) bins.set(bin, (enclosure.filledBins >> bin & 1) != 0);

  level.set("background", copyOut<Int32Array>(members));
  level.set("bins", bins);
  level.set("fill", enclosure.fill());
  level.set("gapStart", enclosure.gapStart);
  level.set("gap", enclosure.gapWidth);
}

Record enclose(const Record& regions, int patch, const Float32Array& thresholds) {
  const Regions patches = toRegions(regions);
  Record record = newRecord();
  record.set("radius", lbe::neighborhoodRadius(patches.labels.size()));
  record.set("fillSigma", lbe::fillSigma(patches, patch));
  record.set("gapSigma", lbe::gapSigma(patches));
  record.set("levels", listOf(toFloats(thresholds), [&](float threshold, val& level) {
               describeLevel(patches, patch, threshold, level);
             }));
  return record;
}

}  // namespace

EMSCRIPTEN_BINDINGS(explain_enclosure) {
  emscripten::function("explainEnclosure", &explainEnclosure);
  emscripten::function("enclose", &enclose);
}

}  // namespace rgbd::js
