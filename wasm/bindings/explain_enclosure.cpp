#include "explain.h"
#include "explain/enclosure.h"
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

void describeLevel(const explain::EnclosureLevel& traced, val& level) {
  const auto& [background, enclosure] = traced;
  val bins = val::array();
  for (int bin = 0; bin < lbe::kBins; ++bin) bins.set(bin, enclosure.isFilled(bin));
  level.set("background", copyOut<Int32Array>(background));
  level.set("bins", bins);
  level.set("fill", enclosure.fill());
  level.set("gapStart", enclosure.gapStart);
  level.set("gap", enclosure.gapWidth);
}

Record enclose(const Record& regions, int patch, const Float32Array& thresholds) {
  const explain::EnclosureTrace trace =
      explain::traceEnclosure(toRegions(regions), patch, toVector<float>(thresholds));
  Record record = newRecord();
  record.set("radius", trace.radius);
  record.set("fillSigma", trace.fillSigma);
  record.set("gapSigma", trace.gapSigma);
  record.set("levels", listOf(trace.levels, describeLevel));
  return record;
}

}  // namespace

EMSCRIPTEN_BINDINGS(explain_enclosure) {
  emscripten::function("explainEnclosure", &explainEnclosure);
  emscripten::function("enclose", &enclose);
}

}  // namespace rgbd::js
