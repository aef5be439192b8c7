#include "explain.h"
#include "explain/deep_fusion.h"
#include "picture/picture.h"

namespace rgbd::js {
namespace {

explain::Cues toCues(const Record& cues) {
  return {!cues["depth"].isFalse(), !cues["border"].isFalse(), !cues["compactness"].isFalse()};
}

PropagationSettings toSettings(const Record& settings) {
  return {settings["alpha"].as<double>(), settings["colorSigma"].as<double>(),
          settings["depthSigma"].as<double>()};
}

Record explainScene(const Picture& picture, Network& network) {
  const Regions& regions = picture.fineRegions();
  const auto [border, probabilities, defaults] = explain::classifyScene(network, regions);
  val settings = val::object();
  settings.set("alpha", defaults.alpha);
  settings.set("colorSigma", defaults.colorSigma);
  settings.set("depthSigma", defaults.depthSigma);

  Record record = fromScene(picture.scene(), regions);
  record.set("border", copyOut<Int32Array>(border));
  record.set("probabilities", copyOut<Float32Array>(probabilities));
  record.set("settings", settings);
  return record;
}

Float32Array classifyRegions(Network& network, const Record& regions, const Record& cues) {
  return copyOut<Float32Array>(explain::classifyRegions(network, toRegions(regions), toCues(cues)));
}

Record traceNetwork(Network& network, const Record& regions, int region, const Record& cues) {
  return listOf<Record>(explain::traceNetwork(network, toRegions(regions), region, toCues(cues)),
                        [](const explain::Activation& layer, val& entry) {
                          entry.set("name", layer.name);
                          entry.set("channels", layer.shape.channels);
                          entry.set("width", layer.shape.width);
                          entry.set("height", layer.shape.height);
                          entry.set("data", copyOut<Float32Array>(layer.values));
                        });
}

Record tracePropagation(const Record& regions, const Float32Array& probabilities,
                        const Record& settings) {
  const explain::PropagationTrace trace = explain::tracePropagation(
      toRegions(regions), toVector<float>(probabilities), toSettings(settings));
  std::vector<int32_t> seeds;
  seeds.reserve(trace.seeds.size());
  for (const Seed seed : trace.seeds) seeds.push_back(seed.label());

  Record record = newRecord();
  record.set("threshold", trace.seedBand.high);
  record.set("backgroundThreshold", trace.seedBand.low);
  record.set("seeds", copyOut<Int32Array>(seeds));
  record.set("iterations", listOf(trace.iterations, [](const explain::Iteration& step, val& entry) {
               entry.set("scores", copyOut<Float32Array>(step.scores));
               entry.set("residual", step.residual);
             }));
  record.set("lowShare", trace.shareBand.low);
  record.set("highShare", trace.shareBand.high);
  record.set("saliency", copyOut<Float32Array>(trace.saliency));
  return record;
}

Record edgesOf(const Record& regions, int region, const Record& settings) {
  return listOf<Record>(explain::edgesOf(toRegions(regions), region, toSettings(settings)),
                        [](const explain::Edge& edge, val& entry) {
                          entry.set("region", edge.region);
                          entry.set("affinity", edge.affinity);
                        });
}

}  // namespace

EMSCRIPTEN_BINDINGS(explain_deep_fusion) {
  using namespace emscripten;
  function("explainScene", &explainScene);
  function("classifyRegions", &classifyRegions);
  function("traceNetwork", &traceNetwork);
  function("tracePropagation", &tracePropagation);
  function("edgesOf", &edgesOf);
}

}  // namespace rgbd::js
