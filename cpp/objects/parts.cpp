// Things are mostly convex, so they meet at steps and concave creases: Tateno, Tombari and Navab,
// "Real-Time and Scalable Incremental Segmentation on Dense SLAM" (2015).
#include "objects/parts.h"

#include "objects/standing.h"

namespace rgbd {
namespace {

struct Direction {
  int x, y;
};

constexpr Direction kDirections[] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

bool hasRoom(Size size, int x, int y, int reach) {
  return x >= reach && y >= reach && x < size.width - reach && y < size.height - reach;
}

/// Averages each cell with the opposite pairs of neighbours that are in line with it, which leaves
/// slopes and steps as they are.
Map smooth(const Surface& surface, const Cells& chosen) {
  const Map& inverse = surface.inverse;
  Map smoothed(inverse.size(), NAN);
  for (int y = 0; y < inverse.height(); ++y) {
    for (int x = 0; x < inverse.width(); ++x) {
      if (chosen(x, y) == 0) continue;
      const float here = inverse(x, y);
      float sum = here;
      float count = 1;
      if (hasRoom(inverse.size(), x, y, 1)) {
        for (const auto [dx, dy] : kDirections) {
          const float pair = inverse(x - dx, y - dy) + inverse(x + dx, y + dy);
          if (!(std::abs(pair - 2 * here) < surface.stepAt(here / 2))) continue;
          sum += pair;
          count += 2;
        }
      }
      smoothed(x, y) = sum / count;
    }
  }
  return smoothed;
}

bool isInCrease(const Surface& surface, const Map& inverse, int x, int y) {
  constexpr int kReach = 3;
  constexpr float kTangentOfLeastBend = 0.6f;
  if (!hasRoom(inverse.size(), x, y, kReach)) return false;
  const float here = inverse(x, y);
  for (const auto [dx, dy] : kDirections) {
    const int reach = dx != 0 && dy != 0 ? kReach - 1 : kReach;
    const float before = inverse(x - reach * dx, y - reach * dy);
    const float after = inverse(x + reach * dx, y + reach * dy);
    if (!(before + after - 2 * here > 4 * surface.noise)) continue;
    // The two slopes, as seen along this cell's own ray.
    const float run =
        here * static_cast<float>(reach) * (dx != 0 && dy != 0 ? 1.414f : 1) / surface.focalLength;
    const float into = (here - before) / run;
    const float outOf = (after - here) / run;
    if (outOf - into > kTangentOfLeastBend * (1 + into * outOf)) return true;
  }
  return false;
}

/// The cells that lie at no step, and in no crease of goods.
Cells findCores(const Surface& surface, const Cells& chosen) {
  const Map inverse = smooth(surface, chosen);
  Cells cores(chosen.size(), 0);
  for (int y = 0, cell = 0; y < chosen.height(); ++y) {
    for (int x = 0; x < chosen.width(); ++x, ++cell) {
      if (std::isnan(inverse[cell]) || !hasRoom(chosen.size(), x, y, 1)) continue;
      const auto stepsTo = [&](int offset) {
        return std::abs(inverse[cell] - inverse[cell + offset]) > surface.stepAt(inverse[cell]);
      };
      const int width = chosen.width();
      cores[cell] = !(stepsTo(-1) || stepsTo(1) || stepsTo(-width) || stepsTo(width) ||
                      (chosen[cell] == kGoods && isInCrease(surface, inverse, x, y)));
    }
  }
  return cores;
}

/// Spreads the parts from `front`, ring by ring, wherever `canPass` from one cell to the next.
/// Returns the cells at which that was refused.
template <class Test>
std::vector<int> grow(Parts& parts, const Cells& chosen, std::vector<int> front, Test canPass) {
  std::vector<int> stopped;
  for (size_t next = 0; next < front.size(); ++next) {
    const int from = front[next];
    bool wasStopped = false;
    forEachNeighbor<true>(chosen.size(), from, [&](int to) {
      if (chosen[to] == 0 || parts.labels[to] != 0) return;
      if (!canPass(from, to)) {
        wasStopped = true;
        return;
      }
      parts.labels[to] = parts.labels[from];
      parts.anchors[to] = parts.anchors[from];
      front.push_back(to);
    });
    if (wasStopped) stopped.push_back(from);
  }
  return stopped;
}

}  // namespace

Parts cutIntoParts(const Surface& surface, const Cells& chosen) {
  Parts parts{Labels(chosen.size(), 0), 0, Image<int32_t>(chosen.size(), -1)};
  forEachComponent(findCores(surface, chosen), [&](std::span<const int> core) {
    constexpr size_t kLeastCore = 20;
    if (core.size() < kLeastCore) return;
    ++parts.count;
    for (const int cell : core) {
      parts.labels[cell] = parts.count;
      parts.anchors[cell] = cell;
    }
  });
  fillIn(surface, chosen, parts);
  return parts;
}

void fillIn(const Surface& surface, const Cells& chosen, Parts& parts) {
  std::vector<int> front;
  std::vector<int> open;
  for (int cell = 0; cell < static_cast<int>(chosen.area()); ++cell) {
    if (chosen[cell] == 0 || parts.labels[cell] != 0) continue;
    open.push_back(cell);
    forEachNeighbor<true>(chosen.size(), cell, [&](int other) {
      if (parts.labels[other] != 0) front.push_back(other);
    });
  }
  if (open.empty()) return;
  std::ranges::sort(front);
  front.erase(std::ranges::unique(front).begin(), front.end());

  // Along the surface first, so that a part's outline is the step in depth.
  const Map& inverse = surface.inverse;
  for (const float steps : {0.5f, 1.0f, 3.0f}) {
    front = grow(parts, chosen, std::move(front), [&](int from, int to) {
      return std::abs(inverse[from] - inverse[to]) <= steps * surface.stepAt(inverse[from]);
    });
  }
  grow(parts, chosen, std::move(front), [](int, int) { return true; });

  Cells coreless(chosen.size(), 0);
  for (const int cell : open) coreless[cell] = parts.labels[cell] == 0;
  forEachComponent<true>(std::move(coreless), [&](std::span<const int> patch) {
    ++parts.count;
    for (const int cell : patch) parts.labels[cell] = parts.count;
  });
}

}  // namespace rgbd
