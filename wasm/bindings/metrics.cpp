#include "bridge.h"
#include "metrics/mask.h"
#include "metrics/score.h"

namespace rgbd::js {
namespace {

using metrics::toLevels;

EMSCRIPTEN_DECLARE_VAL_TYPE(PictureScores)
EMSCRIPTEN_DECLARE_VAL_TYPE(FittedMap)

/// Uses both rasters up.
PictureScores score(Raster& map, Raster& mask) {
  const Scores scores = metrics::score(toLevels(std::move(map)), metrics::toMask(std::move(mask)));
  val result = val::object();
  result.set("S", scores.s);
  result.set("MAE", scores.mae);
  result.set("weightedF", scores.weightedF);
  const auto setSeries = [&](const char* name, double BinaryScores::* measure) {
    std::vector<double> curve(scores.curve.size());
    std::ranges::transform(scores.curve, curve.begin(), measure);
    val series = val::object();
    series.set("adaptive", scores.adaptive.*measure);
    series.set("curve", copyOut<val>(curve));
    result.set(name, series);
  };
  setSeries("precision", &BinaryScores::precision);
  setSeries("recall", &BinaryScores::recall);
  setSeries("F", &BinaryScores::f);
  setSeries("E", &BinaryScores::e);
  return PictureScores(result);
}

Saliency toSaliency(const metrics::Levels& levels, float white) {
  return streamMap(levels.size(),
                   [&](const RowSink& sink) { metrics::writeAsMap(levels, white, sink); });
}

Saliency readMask(Raster& mask) { return toSaliency(metrics::toMask(std::move(mask)), 1); }

FittedMap readMapFor(Raster& map, const Saliency& mask) {
  metrics::Levels levels = toLevels(std::move(map));
  const bool isResized = levels.size() != sizeOf(mask);
  if (isResized) levels = metrics::resizeLevels(levels, sizeOf(mask));
  val result = val::object();
  result.set("saliency", toSaliency(levels, UINT8_MAX));
  result.set("isResized", isResized);
  return FittedMap(result);
}

}  // namespace

EMSCRIPTEN_BINDINGS(metrics) {
  using namespace emscripten;
  register_type<PictureScores>(
      "Record<'S' | 'MAE' | 'weightedF', number> & "
      "Record<'precision' | 'recall' | 'F' | 'E', { adaptive: number; curve: Float64Array }>");
  register_type<FittedMap>(
      "{ saliency: { width: number; height: number; data: Float32Array }; isResized: boolean }");
  function("score", &score);
  function("readMask", &readMask);
  function("readMapFor", &readMapFor);
}

}  // namespace rgbd::js
