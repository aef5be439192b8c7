#include "bridge.h"
#include "metrics/mask.h"
#include "metrics/score.h"

namespace rgbd::js {
namespace {

using metrics::BinaryScores;
using metrics::toLevels;

EMSCRIPTEN_DECLARE_VAL_TYPE(PictureScores)

/// Uses both rasters up.
PictureScores score(Raster& map, Raster& mask) {
  const metrics::Scores scores =
      metrics::score(toLevels(std::move(map)), metrics::toMask(std::move(mask)));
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

/// The levels as a map in which `white` is 1.
Saliency toSaliency(const metrics::Levels& levels, float white) {
  return streamMap(levels.size(), [&](const RowSink& sink) {
    std::vector<float> row(levels.width());
    for (int y = 0; y < levels.height(); ++y) {
      std::transform(levels.row(y), levels.row(y) + row.size(), row.begin(),
                     [&](float level) { return level / white; });
      sink(y, row);
    }
  });
}

Saliency readMask(Raster& mask) { return toSaliency(metrics::toMask(std::move(mask)), 1); }

Saliency readMap(Raster& map) { return toSaliency(toLevels(std::move(map)), UINT8_MAX); }

}  // namespace

EMSCRIPTEN_BINDINGS(metrics) {
  using namespace emscripten;
  register_type<PictureScores>(
      "Record<'S' | 'MAE' | 'weightedF', number> & "
      "Record<'precision' | 'recall' | 'F' | 'E', { adaptive: number; curve: Float64Array }>");
  function("score", &score);
  function("readMask", &readMask);
  function("readMap", &readMap);
}

}  // namespace rgbd::js
