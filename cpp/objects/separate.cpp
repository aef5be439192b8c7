// The work is done on the surface's cells. Only the outlines are then decided pixel by pixel.
#include "objects/separate.h"

#include <numeric>

#include "base/sampling.h"
#include "depth/wrapped.h"
#include "objects/things.h"

namespace rgbd {
namespace {

/// Along one side, the depth's pixel and the surface's cell under each pixel of the map.
struct Axis {
  std::vector<int> pixels, cells;

  Axis(int mapSide, int depthSide, int cellSide) {
    for (int at = 0; at < mapSide; ++at) {
      pixels.push_back(cellCenter(at, mapSide, depthSide));
      cells.push_back(pixels.back() / cellSide);
    }
  }

  /// The cell after the last that pixel `at` covers. A small map's pixels cover several.
  int endOf(int at, int count) const {
    return at + 1 < std::ssize(cells) ? std::max(cells[at + 1], cells[at] + 1) : count;
  }
};

/// Calls `visit` with the beginning, end and value of each run of equal values other than 0.
template <class Function, class Visitor>
void forEachRun(int width, Function valueAt, Visitor visit) {
  int begin = 0;
  int current = 0;
  for (int x = 0; x <= width; ++x) {
    const int value = x < width ? valueAt(x) : 0;
    if (value == current) continue;
    if (current != 0) visit(begin, x, current);
    begin = x;
    current = value;
  }
}

/// The cells with any pixel above the threshold.
Cells findSalient(const MapRows& map, float threshold, const Axis& across, const Axis& down,
                  Size size) {
  Cells salient(size, 0);
  for (int y = 0; y < map.size().height; ++y) {
    const std::span<const float> row = map.row(y);
    forEachRun(
        map.size().width, [&](int x) { return row[x] > threshold ? 1 : 0; },
        [&](int begin, int end, int) {
          for (int line = down.cells[y]; line < down.endOf(y, size.height); ++line) {
            uint8_t* cells = salient.row(line);
            std::fill(cells + across.cells[begin], cells + across.endOf(end - 1, size.width), 1);
          }
        });
  }
  return salient;
}

/// For a pixel of a cell on an outline: the label of the cell nearby that is closest to it in
/// depth.
int labelOfPixel(const Labels& labels, const Surface& surface, int x, int y, float inverse) {
  int label = labels(x, y);
  // The pixel's own cell wins unless a step parts the two.
  float least = std::abs(surface.inverse(x, y) - inverse);
  if (least <= surface.stepAt(inverse) / 4) return label;
  if (std::isnan(least)) least = INFINITY;
  forEachNeighbor<true>(labels.size(), y * labels.width() + x, [&](int cell) {
    const float gap = std::abs(surface.inverse[cell] - inverse);
    if (labels[cell] == 0 || !(gap < least)) return;
    least = gap;
    label = labels[cell];
  });
  return label;
}

Cells findOutlines(const Labels& labels) {
  Cells outlines(labels.size(), 0);
  const auto width = static_cast<size_t>(labels.width());
  for (const size_t offset : {size_t{1}, width}) {
    for (size_t cell = 0; cell + offset < labels.area(); ++cell) {
      const int here = labels[cell];
      const int there = labels[cell + offset];
      if (here != there && here != 0 && there != 0) outlines[cell] = outlines[cell + offset] = 1;
    }
  }
  return outlines;
}

std::vector<SalientObject> separate(const MapRows& map, float threshold, const Depth& depth) {
  const Surface surface(depth);
  const Axis across(map.size().width, depth.values->width(), surface.cellSide);
  const Axis down(map.size().height, depth.values->height(), surface.cellSide);
  const Things things =
      findThings(surface, findSalient(map, threshold, across, down, surface.size()));
  const Cells outlines = findOutlines(things.labels);

  std::vector<ObjectSums> sums(things.count + 1);
  for (int y = 0; y < map.size().height; ++y) {
    const int line = down.cells[y];
    const std::span labels(things.labels.row(line), surface.size().width);
    if (std::ranges::all_of(labels, [](int label) { return label == 0; })) continue;
    const std::span<const float> row = map.row(y);
    const auto labelAt = [&](int x) {
      const int column = across.cells[x];
      if (labels[column] == 0 || (row[x] <= threshold && things.added(column, line) == 0)) return 0;
      if (outlines(column, line) == 0) return labels[column];
      const float inverse = surface.inverseOf((*depth.values)(across.pixels[x], down.pixels[y]));
      return labelOfPixel(things.labels, surface, column, line, inverse);
    };
    forEachRun(map.size().width, labelAt, [&](int begin, int end, int label) {
      if (label == kSupport) return;
      const double mass = std::accumulate(row.begin() + begin, row.begin() + end, 0.0);
      sums[label].absorb({{y, begin, end}, mass, true});
    });
  }

  std::vector<SalientObject> objects;
  for (ObjectSums& thing : sums) std::move(thing).finish(map.size(), objects);
  sortByScore(objects);
  return objects;
}

}  // namespace

std::vector<SalientObject> separateObjects(const MapRows& map, float threshold,
                                           const Depth& depth) {
  const std::optional<Depth> unwrapped = unwrapDistances(depth);
  return separate(map, threshold, unwrapped ? *unwrapped : depth);
}

}  // namespace rgbd
