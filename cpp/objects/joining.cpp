#include "objects/joining.h"

#include <numeric>

#include "base/disjoint_sets.h"
#include "objects/measures.h"

namespace rgbd {
namespace {

/// Parts, and which of them have been found to be one thing.
class Groups {
 public:
  explicit Groups(std::vector<Part> parts) : parts_(std::move(parts)), sets_(parts_.size()) {}

  int rootOf(int label) { return sets_.rootOf(label); }

  /// Its counts are those of the whole group.
  const Part& operator[](int label) { return parts_[rootOf(label)]; }

  void join(int a, int b) {
    a = rootOf(a);
    b = rootOf(b);
    if (a == b) return;
    sets_.merge(a, b);
    parts_[a].area += parts_[b].area;
    parts_[a].coreArea += parts_[b].coreArea;
    parts_[a].footing += parts_[b].footing;
  }

 private:
  std::vector<Part> parts_;
  DisjointSets sets_;
};

/// Of two goods, one hides some of the other. A neck or a ridge is a crease with no step at all.
bool isOnlyCrease(const Border& border) {
  constexpr int kLeastLength = 10;
  return std::ssize(border.gaps) >= kLeastLength && 10 * border.steps < std::ssize(border.gaps);
}

/// Limbs, leaves and folds lie close to the rest for their size, somewhere along their border.
bool areClose(const Surface& surface, const Part& first, const Part& second, const Border& border) {
  constexpr float kWidestGap = 0.04f;
  const float width = std::sqrt(std::min(first.area, second.area)) / surface.focalLength;
  const float gap = width * (first.stands() && second.stands() ? 0.1f : 0.3f);
  return border.shareWithin(surface.stepAt(1) + std::min(gap, kWidestGap)) > 0.05f;
}

void joinTouching(const Surface& surface, const Borders& borders, Groups& groups) {
  // Twice, because things that have grown reach farther.
  for (int round = 0; round < 2; ++round) {
    for (const auto& [pair, border] : borders) {
      const auto [a, b] = pair;
      const bool areOne = groups[a].isGoods ? isOnlyCrease(border)
                                            : areClose(surface, groups[a], groups[b], border);
      if (areOne) groups.join(a, b);
    }
  }
}

/// The inside of a cup or a bowl belongs to the rounded wall before it, which it meets at the rim.
void joinHollows(const std::vector<Part>& parts, const Borders& borders, Groups& groups) {
  constexpr float kHollow = 0.06f;
  constexpr float kRounded = -0.01f;
  constexpr float kGapAtRim = 0.1f;
  struct Wall {
    ptrdiff_t length = 0;
    int label = 0;
  };
  std::vector<Wall> walls(parts.size());
  for (const auto& [pair, border] : borders) {
    for (const auto& [inside, wall] : {pair, std::pair(pair.second, pair.first)}) {
      if (parts[inside].hollowness < kHollow || parts[wall].hollowness > kRounded) continue;
      if (border.shareWithin(kGapAtRim) == 0) continue;
      const float sign = wall == pair.first ? 1 : -1;
      const auto length =
          std::ranges::count_if(border.gaps, [=](float gap) { return sign * gap > 0; });
      if (length > walls[inside].length) walls[inside] = {length, wall};
    }
  }
  for (int inside = 1; inside < std::ssize(walls); ++inside) {
    if (walls[inside].length > 0) groups.join(inside, walls[inside].label);
  }
}

bool shareAPlane(const Part& first, const Part& second) {
  constexpr float kRoughest = 0.012f;
  PlaneFit both = first.fit;
  both.add(second.fit);
  const float own = std::max(first.fit.error(), second.fit.error());
  return own < kRoughest && both.error() < 1.1f * own;
}

/// Goods in one plane on either side of something nearer are one thing, seen around it.
void joinAcrossCovers(const std::vector<Part>& parts, const Borders& borders, Groups& groups) {
  std::vector<std::vector<int>> covered(parts.size());
  for (const auto& [pair, border] : borders) {
    auto [nearer, farther] = pair;
    if (std::reduce(border.gaps.begin(), border.gaps.end()) < 0) std::swap(nearer, farther);
    if (parts[farther].isGoods) covered[nearer].push_back(farther);
  }
  for (const std::vector<int>& behind : covered) {
    for (const int a : behind) {
      for (const int b : behind) {
        if (a < b && !borders.contains({a, b}) && shareAPlane(parts[a], parts[b]))
          groups.join(a, b);
      }
    }
  }
}

/// Whether a part is too slight to be a thing of its own beside a larger one.
bool isCrumb(const Part& part, const Part& larger, const Border& border) {
  constexpr int kLeastCore = 120;
  constexpr float kRemote = 0.15f;
  const bool isDistinct = part.isGoods || part.stands() || border.shareWithin(kRemote) <= 0.2f;
  const bool isRagged = part.coreArea < 0.3f * part.area;
  return part.area < (isDistinct ? 0.08f : 0.25f) * larger.area || part.coreArea < kLeastCore ||
         isRagged;
}

}  // namespace

void joinParts(const Surface& surface, const Map& levels, const Cells& chosen, Parts& parts) {
  const std::vector<Part> list = measureParts(surface, levels, chosen, parts);
  const Borders borders = findBorders(surface, parts);
  Groups groups(list);
  joinTouching(surface, borders, groups);
  joinHollows(list, borders, groups);
  joinAcrossCovers(list, borders, groups);

  std::vector<bool> crumbs(list.size());
  for (const auto& [pair, border] : borders) {
    auto [small, large] = std::pair(groups.rootOf(pair.first), groups.rootOf(pair.second));
    if (groups[small].area > groups[large].area) std::swap(small, large);
    if (small != large && isCrumb(groups[small], groups[large], border)) crumbs[small] = true;
  }
  for (int32_t& label : parts.labels) {
    if (label == 0) continue;
    label = groups.rootOf(label);
    if (crumbs[label]) label = 0;
  }
  fillIn(surface, chosen, parts);
}

}  // namespace rgbd
