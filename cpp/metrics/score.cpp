#include "metrics/score.h"

#include <cmath>

#include "metrics/structure.h"
#include "metrics/weighted_f.h"
#include "rgbd/error.h"

namespace rgbd::metrics {
namespace {

/// The pixel counts of a binary map against its mask.
struct Confusion {
  double area = 0;
  double object = 0;
  double hits = 0;
  double falseAlarms = 0;

  double chosen() const { return hits + falseAlarms; }

  void choose(const Tally& tally, int level) {
    hits += tally.object.counts[level];
    falseAlarms += tally.background.counts[level];
  }
};

/// The enhanced alignment, summed over the pixels.
double alignmentSum(const Confusion& counts) {
  const auto [area, object, hits, falseAlarms] = counts;
  if (object == 0) return area - counts.chosen();
  if (object == area) return counts.chosen();

  const auto alignment = [&](int inMap, int inMask) {
    const double u = inMap - counts.chosen() / area;
    const double v = inMask - object / area;
    const double shifted = 1 + 2 * u * v / (u * u + v * v + kEpsilon);
    return shifted * shifted / 4;
  };
  return hits * alignment(1, 1) + falseAlarms * alignment(1, 0) +
         (object - hits) * alignment(0, 1) + (area - object - falseAlarms) * alignment(0, 0);
}

BinaryScores scoreBinary(const Confusion& counts) {
  constexpr double kBetaSquared = 0.3;
  const double e = alignmentSum(counts) / (counts.area - 1 + kEpsilon);
  if (counts.hits == 0) return {.e = e};
  const double precision = counts.hits / counts.chosen();
  const double recall = counts.hits / counts.object;
  const double f = (1 + kBetaSquared) * precision * recall / (kBetaSquared * precision + recall);
  return {precision, recall, f, e};
}

BinaryScores scoreAdaptive(const Tally& tally, Scale scale) {
  Confusion counts{tally.total(), tally.object.total()};
  const double twiceMean = scale.low + 2 * tally.sum(scale.low) / counts.area;
  const int first = std::min(static_cast<int>(std::ceil(twiceMean)), scale.high);
  for (int level = first; level <= scale.high; ++level) counts.choose(tally, level);
  return scoreBinary(counts);
}

/// These very operations, in this order, round as the published scores' do.
double stretchedLevel(int level, Scale scale) {
  const double low = scale.low / 255.0;
  return (level / 255.0 - low) / (scale.high / 255.0 - low) * 255;
}

}  // namespace

Scores score(const Levels& map, const Mask& mask) {
  if (map.size() != mask.size()) {
    throw Error(ErrorCode::SizeMismatch, "The map is " + map.size().text() + " but the mask is " +
                                             mask.size().text() + ". Give them the same size.");
  }
  const Scale scale = scaleOf(map);
  const Quadrants quadrants = tallyQuadrants(map, mask);
  const Tally tally = merge(quadrants);
  const double levelsWrong = tally.background.sum(scale.low) - tally.object.sum(scale.high);

  Scores scores{.s = structureMeasure(quadrants, scale),
                .mae = levelsWrong / scale.span() / tally.total(),
                .weightedF = weightedF(map, mask, tally, scale),
                .adaptive = scoreAdaptive(tally, scale)};
  Confusion counts{tally.total(), tally.object.total()};
  for (int threshold = 255, level = scale.high; threshold >= 0; --threshold) {
    for (; level >= scale.low && stretchedLevel(level, scale) >= threshold; --level) {
      counts.choose(tally, level);
    }
    scores.curve[threshold] = scoreBinary(counts);
  }
  return scores;
}

}  // namespace rgbd::metrics
