#include "objects/standing.h"

#include <numeric>

namespace rgbd {
namespace {

using Patch = std::span<const int>;

/// Levels within 1 are in the plane. Those beyond this are clearly off it.
constexpr float kClear = 2;

/// The share of the cells just outside a part that lie in the plane.
float flatShareAround(Patch part, const Cells& inside, const Map& levels) {
  int around = 0;
  int flat = 0;
  for (const int cell : part) {
    forEachNeighbor(inside.size(), cell, [&](int other) {
      if (inside[other] != 0) return;
      // Two more cells out, past the blur of the outline.
      const int outward = other - cell;
      const int beyond = std::clamp(other + 2 * outward, 0, static_cast<int>(levels.area()) - 1);
      around += std::isnan(levels[beyond]) ? 0 : 1;
      flat += std::abs(levels[beyond]) <= 1 ? 1 : 0;
    });
  }
  return static_cast<float>(flat) / std::max(around, 1);
}

/// The patch, and all that it rings.
Cells fillRings(Patch patch, Size size) {
  Cells rest(size, 1);
  for (const int cell : patch) rest[cell] = 0;
  Cells filled(size, 1);
  forEachComponent(std::move(rest), [&](Patch gap) {
    const bool isOutside = std::ranges::any_of(gap, [size](int cell) {
      const int x = cell % size.width;
      const int y = cell / size.width;
      return x == 0 || y == 0 || x == size.width - 1 || y == size.height - 1;
    });
    if (!isOutside) return;
    for (const int cell : gap) filled[cell] = 0;
  });
  return filled;
}

size_t countAbove(Patch cells, const Map& levels, float level) {
  return std::ranges::count_if(cells, [&](int cell) { return levels[cell] > level; });
}

/// Bumps and folds are low for their width.
bool isBulky(Patch thing, const Surface& surface, const Support& support) {
  constexpr float kLeastHeight = 0.08f;
  const int width = surface.size().width;
  const float sum = std::accumulate(thing.begin(), thing.end(), 0.0f, [&](float sum, int cell) {
    const float inverse = surface.inverse[cell];
    return sum + support.heightOf(cell % width, cell / width, inverse) * inverse;
  });
  const auto area = static_cast<float>(thing.size());
  return sum / area * surface.focalLength > kLeastHeight * std::sqrt(area);
}

/// The cells of the things that stand on a flat patch. A sign or a poster has none.
std::vector<int> findThingsOn(Patch patch, const Surface& surface, const Support& support,
                              const Map& levels) {
  const Cells within = fillRings(patch, levels.size());
  Cells raised(levels.size());
  std::ranges::transform(levels, raised.begin(), [](float level) { return level > 1; });

  std::vector<int> things;
  bool isAnyCertain = false;
  forEachComponent(raised.clone(), [&](Patch thing) {
    const size_t inside = std::ranges::count_if(thing, [&](int cell) { return within[cell] != 0; });
    const bool onlyReachesIn = inside < 0.7f * thing.size();
    if (onlyReachesIn || thing.size() < levels.area() / 1000) return;
    if (countAbove(thing, levels, kClear) < 0.4f * thing.size()) return;
    things.insert(things.end(), thing.begin(), thing.end());
    isAnyCertain = isAnyCertain || (flatShareAround(thing, raised, levels) > 0.6f &&
                                    isBulky(thing, surface, support));
  });
  return isAnyCertain ? things : std::vector<int>{};
}

/// Unless the plane goes on around and below a patch, it is the face of the patch itself.
bool standsOnPlane(Patch patch, size_t flat, const Cells& salient, const Map& levels) {
  const size_t raised = countAbove(patch, levels, 1);
  const size_t behind =
      std::ranges::count_if(patch, [&](int cell) { return levels[cell] < -kClear; });
  return raised > flat / 2 && countAbove(patch, levels, kClear) > raised / 2 &&
         behind < 0.03f * patch.size() && flatShareAround(patch, salient, levels) > 0.3f;
}

bool areGoods(Patch patch, const Surface& surface, const Support& support) {
  if (!surface.metres) return false;
  // A plane that faces the camera may be a table seen from above, but also a wall.
  const bool mayBeWall = support.plane.perY * surface.focalLength * support.clearance < 0.35f;
  // These are in metres.
  const float tallest = mayBeWall ? 0.18f : 0.4f;
  constexpr float kFarthest = 1.5f;
  constexpr float kFoot = 0.04f;

  const int width = surface.size().width;
  int known = 0, far = 0, tall = 0, low = 0;
  for (const int cell : patch) {
    const float inverse = surface.inverse[cell];
    if (std::isnan(inverse)) continue;
    const float height = *surface.metres * support.heightOf(cell % width, cell / width, inverse);
    ++known;
    far += *surface.metres > kFarthest * inverse ? 1 : 0;
    tall += height > tallest ? 1 : 0;
    low += height < kFoot ? 1 : 0;
  }
  return far <= known / 2 && tall <= known / 10 && low > known / 500;
}

}  // namespace

Cells findStanding(const Surface& surface, const Support& support, const Map& levels,
                   const Cells& salient) {
  const auto isFlat = [&](int cell) { return std::abs(levels[cell]) <= 1; };
  Cells chosen(salient.size(), kNothing);
  // For each cell, how many of its patch's cells stand.
  Labels together(salient.size(), 0);
  const auto stand = [&](const std::vector<int>& cells) {
    for (const int cell : cells) {
      chosen[cell] = kStanding;
      together[cell] = static_cast<int>(cells.size());
    }
  };
  forEachComponent<true>(salient.clone(), [&](Patch patch) {
    const size_t flat = std::ranges::count_if(patch, isFlat);
    std::vector<int> things;
    if (flat > countAbove(patch, levels, 1) && patch.size() > salient.area() / 20) {
      things = findThingsOn(patch, surface, support, levels);
    }
    if (things.empty() && standsOnPlane(patch, flat, salient, levels)) {
      std::ranges::remove_copy_if(patch, std::back_inserter(things), isFlat);
    }
    if (!things.empty()) return stand(things);
    for (const int cell : patch) chosen[cell] = std::max<uint8_t>(chosen[cell], kLoose);
  });

  forEachComponent<true>(chosen.clone(), [&](Patch piece) {
    if (chosen[piece[0]] != kStanding) return;
    // Taking the support from around a thing cuts specks off its outline.
    const bool isSpeck = std::ssize(piece) < together[piece[0]] / 25;
    const bool isClear = countAbove(piece, levels, 2 * kClear) > levels.area() / 1000;
    const Standing kind = isSpeck && !isClear                 ? kNothing
                          : areGoods(piece, surface, support) ? kGoods
                                                              : kStanding;
    for (const int cell : piece) chosen[cell] = kind;
  });
  return chosen;
}

void extendGoods(const Surface& surface, const Map& levels, Cells& chosen) {
  Cells goods(chosen.size());
  std::ranges::transform(chosen, goods.begin(), [](uint8_t kind) { return kind == kGoods; });
  forEachComponent<true>(std::move(goods), [&](Patch patch) {
    const size_t most = 3 * patch.size();
    std::vector<int> cells(patch.begin(), patch.end());
    for (size_t next = 0; next < cells.size() && cells.size() < most; ++next) {
      const float from = surface.inverse[cells[next]];
      forEachNeighbor(chosen.size(), cells[next], [&](int cell) {
        if (chosen[cell] != kNothing) return;
        const bool goesOn = std::abs(surface.inverse[cell] - from) < surface.stepAt(from) / 2;
        if (!goesOn || levels[cell] < kClear) return;
        chosen[cell] = kGoods;
        cells.push_back(cell);
      });
    }
    if (cells.size() < most) return;
    // It has leaked into something large, such as a wall.
    for (const int cell : Patch(cells).subspan(patch.size())) chosen[cell] = kNothing;
  });
}

}  // namespace rgbd
