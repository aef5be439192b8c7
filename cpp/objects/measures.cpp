#include "objects/measures.h"

#include "objects/standing.h"

namespace rgbd {

float Border::shareWithin(float gap) const {
  const auto count = std::ranges::count_if(gaps, [=](float own) { return std::abs(own) < gap; });
  return static_cast<float>(count) / gaps.size();
}

std::vector<Part> measureParts(const Surface& surface, const Map& levels, const Cells& chosen,
                               const Parts& parts) {
  constexpr int kReach = 4;
  constexpr float kFootLevels = 3;
  const Map& inverse = surface.inverse;
  std::vector<Part> list(parts.count + 1);
  // Starting above 0 keeps a few cells from making a part hollow.
  std::vector<int> bends(list.size(), 10);
  for (int y = 0, cell = 0; y < chosen.height(); ++y) {
    for (int x = 0; x < chosen.width(); ++x, ++cell) {
      const int label = parts.labels[cell];
      if (label == 0) continue;
      const auto isCore = [&](int at) {
        return parts.anchors[at] == at && parts.labels[at] == label;
      };
      Part& part = list[label];
      ++part.area;
      part.isGoods = chosen[cell] == kGoods;
      if (!isCore(cell)) continue;
      ++part.coreArea;
      part.footing += levels[cell] > 0 && levels[cell] < kFootLevels ? 1 : 0;
      if (!part.isGoods) continue;
      part.fit.add(x, y, inverse[cell]);
      if (x < kReach || x + kReach >= chosen.width()) continue;
      if (!isCore(cell - kReach) || !isCore(cell + kReach)) continue;
      const float bend = (inverse[cell - kReach] + inverse[cell + kReach]) / inverse[cell] - 2;
      part.hollowness += bend * surface.focalLength / kReach;
      ++bends[label];
    }
  }
  for (size_t label = 0; label < list.size(); ++label) list[label].hollowness /= bends[label];
  return list;
}

Borders findBorders(const Surface& surface, const Parts& parts) {
  const Labels& labels = parts.labels;
  const Map& inverse = surface.inverse;
  Borders borders;
  const auto compare = [&](int a, int b) {
    if (labels[a] == labels[b] || labels[b] == 0) return;
    if (parts.anchors[a] < 0 || parts.anchors[b] < 0) return;
    if (labels[a] > labels[b]) std::swap(a, b);
    // The cores are compared, because estimated and filled-in depth has ramps in place of steps.
    const float first = inverse[parts.anchors[a]];
    const float second = inverse[parts.anchors[b]];
    Border& border = borders[{labels[a], labels[b]}];
    border.gaps.push_back(2 * (first - second) / (first + second));
    const float direct = inverse[a] - inverse[b];
    const float step = std::abs(std::isnan(direct) ? first - second : direct);
    border.steps += step > surface.stepAt(first) ? 1 : 0;
  };
  for (int y = 0, cell = 0; y < labels.height(); ++y) {
    for (int x = 0; x < labels.width(); ++x, ++cell) {
      if (labels[cell] == 0) continue;
      if (x + 1 < labels.width()) compare(cell, cell + 1);
      if (y + 1 < labels.height()) compare(cell, cell + labels.width());
    }
  }
  return borders;
}

}  // namespace rgbd
