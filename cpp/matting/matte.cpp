#include "matting/matte.h"

#include <deque>

#include "base/sampling.h"
#include "base/values.h"
#include "matting/specks.h"
#include "matting/tiles.h"
#include "scene/transparency.h"

namespace rgbd::matting {
namespace {

constexpr int kTileSide = 48;
/// As a share of the picture.
constexpr double kLeastIsland = 2e-4;
/// In pixels: of the map as it was given, and of each size after that.
constexpr double kLeastHoleInMap = 8;
constexpr double kLeastHole = 3;

Runner& runnerFor(Network& edges, std::string_view graph, int side) {
  const int blocks = side / 2;
  edges.expectShapes({{kInputChannels, blocks, blocks}}, {{kOutputChannels, blocks, blocks}},
                     graph);
  return edges.runner(1, graph, Layout::Pixels);
}

Alpha withoutSpecks(Alpha alpha, double leastHole = kLeastHole) {
  removeSpecks(alpha, kLeastIsland * static_cast<double>(alpha.area()), leastHole);
  return alpha;
}

/// Some methods' maps are grey all over. Each side's median becomes clear or solid.
Alpha toAlpha(const Map& map) {
  std::vector<float> below;
  std::vector<float> above;
  for (const float value : sampleGrid(map, 48)) (value > 0.5f ? above : below).push_back(value);
  const auto gainOf = [](std::vector<float>& side) {
    constexpr float kLeastReach = 0.02f;
    const float reach = side.empty() ? 0.5f : std::abs(valueAtRank(side, side.size() / 2) - 0.5f);
    return 128 / std::max(reach, kLeastReach);
  };
  const float down = gainOf(below);
  const float up = gainOf(above);
  Alpha alpha(map.size());
  std::ranges::transform(map, alpha.begin(), [=](float value) {
    const float level = 127.99f + (value - 0.5f) * (value > 0.5f ? up : down);
    return static_cast<uint8_t>(std::clamp(level, 0.0f, 255.0f));
  });
  return alpha;
}

/// A map's doubt far from any object is not hair, and would stay as a stain.
Alpha withoutHaze(Alpha alpha) {
  constexpr int kCellSide = 4;
  constexpr int kCellsAround = 2;
  grid::Grid<1> near({alpha.width() / kCellSide, alpha.height() / kCellSide}, {});
  for (int y = 0; y < alpha.height(); ++y) {
    for (int x = 0; x < alpha.width(); ++x) {
      if (alpha(x, y) >= 128) near(x / kCellSide, y / kCellSide)[0] = simd::splat(1);
    }
  }
  for (int ring = 0; ring < kCellsAround; ++ring) grid::sumNeighbors(near);
  for (int y = 0; y < alpha.height(); ++y) {
    for (int x = 0; x < near.width(); ++x) {
      if (near(x, y / kCellSide)[0][0] == 0) std::fill_n(&alpha(x * kCellSide, y), kCellSide, 0);
    }
  }
  return alpha;
}

Alpha mend(const Level& level, const Map& rough, const Map& others, Network& edges) {
  Evidence evidence(level, withoutSpecks(withoutHaze(toAlpha(rough)), kLeastHoleInMap));
  // With no contour there is nothing to mend.
  if (std::ranges::adjacent_find(evidence.alpha, std::not_equal_to{}) == evidence.alpha.end())
    return std::move(evidence.alpha);
  const int side = kCoarseSize.width;
  Alpha alpha = redrawWindow(level, evidence, runnerFor(edges, "coarse", side), {0, 0, side});
  removeStrays(alpha, evidence.alpha);
  for (size_t i = 0; i < others.area(); ++i)
    alpha[i] = std::min(alpha[i], static_cast<uint8_t>(255.5f - 255 * others[i]));
  return withoutSpecks(std::move(alpha));
}

/// The photo at the coarse size, and then at each half of its own size that is well above that.
std::deque<Photo> reduce(const Photo& photo, uint8_t backdrop) {
  std::deque<Photo> smaller;
  const Photo* last = &photo;
  while (last->area() > 4 * kCoarseSize.area()) {
    const Size half{(last->width() + 1) / 2, (last->height() + 1) / 2};
    last = &smaller.emplace_front(resize(*last, half, backdrop));
  }
  smaller.push_front(resize(*last, kCoarseSize, backdrop));
  return smaller;
}

}  // namespace

Matte findMatte(const Photo& photo, const Depth* depth, const Map& rough, const Map& others,
                Network& edges) {
  const uint8_t backdrop = backdropFor(photo);
  std::deque<Photo> smaller = reduce(photo, backdrop);
  std::optional<Level> level(std::in_place, smaller.front(), backdrop, depth);
  Alpha alpha = mend(*level, rough, others, edges);
  while (true) {
    Evidence evidence(*level, std::move(alpha));
    // Depth that is not sharp at one size is no sharper at the next.
    if (!level->hasDepth()) depth = nullptr;
    smaller.pop_front();
    level.emplace(smaller.empty() ? photo : smaller.front(), backdrop, depth);
    alpha = withoutSpecks(
        redrawTiles(*level, evidence, runnerFor(edges, "fine", kTileSide), kTileSide));
    if (smaller.empty()) return {std::move(alpha), std::move(evidence.sides.colors)};
  }
}

}  // namespace rgbd::matting
