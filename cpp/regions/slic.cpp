#include "regions/slic.h"

#include <cmath>

#include "base/disjoint_sets.h"
#include "base/simd.h"

namespace rgbd {
namespace {

using simd::Floats;
using simd::Ints;

Labels gridLabels(Size picture, Size grid) {
  std::vector<int> columns(picture.width);
  for (int x = 0; x < picture.width; ++x) columns[x] = x * grid.width / picture.width;
  Labels labels(picture);
  for (int y = 0; y < picture.height; ++y) {
    const int first = y * grid.height / picture.height * grid.width;
    std::ranges::transform(columns, labels.row(y), [&](int column) { return first + column; });
  }
  return labels;
}

/// Gives each pixel to the closest of the centres within one cell of it.
void assignPixels(const LabImage& lab, const SlicSettings& settings, Regions& regions) {
  const int width = lab.l.width();
  const int height = lab.l.height();
  const float cellWidth = static_cast<float>(width) / static_cast<float>(settings.grid.width);
  const float cellHeight = static_cast<float>(height) / static_cast<float>(settings.grid.height);
  const float xScale = settings.compactness / cellWidth;
  const float yScale = settings.compactness / cellHeight;
  Map closest(lab.l.size(), INFINITY);

  for (int region = 0; region < regions.count(); ++region) {
    if (regions.area[region] == 0) continue;
    const float centerX = regions.x[region] * static_cast<float>(width) - 0.5f;
    const float centerY = regions.y[region] * static_cast<float>(height) - 0.5f;
    const int left = std::max(0, static_cast<int>(centerX - cellWidth + 1));
    const int right = std::min(width, static_cast<int>(centerX + cellWidth + 1));
    const int top = std::max(0, static_cast<int>(centerY - cellHeight + 1));
    const int bottom = std::min(height, static_cast<int>(centerY + cellHeight + 1));
    const Floats l = simd::splat(regions.l[region]);
    const Floats a = simd::splat(regions.a[region]);
    const Floats b = simd::splat(regions.b[region]);
    const Ints label = Ints{} + region;

    for (int column = left; column < right; column += simd::kLanes) {
      const int x = std::min(column, width - simd::kLanes);
      const Floats dx = (Floats{0, 1, 2, 3} + (static_cast<float>(x) - centerX)) * xScale;
      const Floats across = dx * dx;
      Floats dy = simd::splat((static_cast<float>(top) - centerY) * yScale);
      for (int i = top * width + x; i < bottom * width; i += width, dy += yScale) {
        const Floats dl = simd::load(&lab.l[i]) - l;
        const Floats da = simd::load(&lab.a[i]) - a;
        const Floats db = simd::load(&lab.b[i]) - b;
        const Floats distance = (dl * dl + da * da) + (db * db + (dy * dy + across));
        const Floats best = simd::load(&closest[i]);
        int32_t* labels = &regions.labels[i];
        simd::store(labels, distance < best ? label : simd::load<Ints>(labels));
        simd::store(&closest[i], simd::min(best, distance));
      }
    }
  }
}

/// A stretch of one label within a row.
struct Run {
  int start, end, label;
};

/// Keeps the largest connected piece of each region, and gives the others to a neighbour.
void mergeFragments(Labels& labels, int count) {
  const int width = labels.width();
  std::vector<Run> runs;
  for (int start = 0, rowEnd = width; start < static_cast<int>(labels.area());) {
    int end = start + 1;
    while (end < rowEnd && labels[end] == labels[start]) ++end;
    runs.push_back({start, end, labels[start]});
    if (end == rowEnd) rowEnd += width;
    start = end;
  }

  DisjointSets pieces(runs.size());
  const int runCount = static_cast<int>(runs.size());
  for (int above = 0, run = 0; run < runCount;) {
    if (runs[run].start < width) {
      ++run;
      continue;
    }
    if (runs[above].label == runs[run].label)
      pieces.merge(pieces.rootOf(above), pieces.rootOf(run));
    const int lead = runs[above].end + width - runs[run].end;
    if (lead <= 0) ++above;
    if (lead >= 0) ++run;
  }

  std::vector<int> pieceArea(runs.size());
  std::vector<int> largest(count, -1);
  for (int run = 0; run < runCount; ++run) {
    const int piece = pieces.rootOf(run);
    pieceArea[piece] += runs[run].end - runs[run].start;
    int& best = largest[runs[run].label];
    if (best < 0 || pieceArea[piece] > pieceArea[best]) best = piece;
  }

  constexpr int kStray = -1;
  std::vector<Run> strays;
  for (int run = 0; run < runCount; ++run) {
    if (pieces.rootOf(run) == largest[runs[run].label]) continue;
    strays.push_back(runs[run]);
    std::fill(&labels[runs[run].start], labels.begin() + runs[run].end, kStray);
  }
  const auto adopt = [&](const Run& run) {
    int label = run.start % width > 0 ? labels[run.start - 1] : kStray;
    if (label == kStray && run.end % width > 0) label = labels[run.end];
    for (int i = run.start; label == kStray && i < run.end; ++i) {
      if (i >= width) label = labels[i - width];
      if (label == kStray && i + width < static_cast<int>(labels.area())) label = labels[i + width];
    }
    std::fill(&labels[run.start], labels.begin() + run.end, label);
    return label != kStray;
  };
  while (!strays.empty()) std::erase_if(strays, adopt);
}

}  // namespace

Size gridOfAbout(int count, Size picture) {
  const double cell = std::max(1.0, std::sqrt(static_cast<double>(picture.area()) / count));
  const auto cells = [&](int side) {
    return std::max(1, static_cast<int>(std::lround(side / cell)));
  };
  return {cells(picture.width), cells(picture.height)};
}

Regions slic(const Scene& scene, const SlicSettings& settings) {
  const int count = static_cast<int>(settings.grid.area());
  Regions regions = describeRegions(scene, gridLabels(scene.size(), settings.grid), count);
  if (scene.size().width < simd::kLanes) return regions;
  for (int round = 1; round <= settings.rounds; ++round) {
    assignPixels(scene.lab(), settings, regions);
    if (round == settings.rounds) mergeFragments(regions.labels, count);
    regions = describeRegions(scene, std::move(regions.labels), count);
  }
  return regions;
}

}  // namespace rgbd
