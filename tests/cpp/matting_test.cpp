#include "matting/specks.h"
#include "support.h"

namespace rgbd::test {
namespace {

using matting::Alpha;

/// By flood fill: levels each 8-connected island that is faint, or light beside the limit and the
/// heaviest.
void levelByFlooding(Alpha& alpha, uint8_t ground, int leastPixels) {
  struct Island {
    std::vector<std::pair<int, int>> pixels;
    int mass = 0, peak = 0;
  };
  std::vector<Island> islands;
  Alpha left = alpha.clone();
  const auto take = [&](int x, int y, Island& island) {
    if (x < 0 || y < 0 || x >= left.width() || y >= left.height() || left(x, y) == ground) return;
    island.mass += std::abs(left(x, y) - ground);
    island.peak = std::max(island.peak, std::abs(left(x, y) - ground));
    island.pixels.emplace_back(x, y);
    left(x, y) = ground;
  };
  for (int start = 0; start < static_cast<int>(alpha.area()); ++start) {
    Island& island = islands.emplace_back();
    take(start % alpha.width(), start / alpha.width(), island);
    for (size_t i = 0; i < island.pixels.size(); ++i) {
      const auto [x, y] = island.pixels[i];
      for (int way = 0; way < 9; ++way) take(x + way % 3 - 1, y + way / 3 - 1, island);
    }
  }
  const int heaviest = std::ranges::max_element(islands, {}, &Island::mass)->mass;
  for (const Island& island : islands) {
    if (island.peak >= 128 && island.mass >= std::min(255 * leastPixels, heaviest / 20)) continue;
    for (const auto& [x, y] : island.pixels) alpha(x, y) = ground;
  }
}

TEST(Specks, GoAsByFloodFill) {
  std::mt19937 random(7);
  int changed = 0;
  for (int round = 0; round < 60; ++round) {
    const Size size{1 + static_cast<int>(random() % 70), 1 + static_cast<int>(random() % 30)};
    const Alpha given = draw(size, [&](int x, int) -> uint8_t {
      if (random() % 120 < static_cast<unsigned>(round)) return random() % 256;
      return 2 * x < size.width ? 0 : 255;
    });
    Alpha expected = given.clone();
    levelByFlooding(expected, 0, 3);
    levelByFlooding(expected, 255, 2);
    Alpha found = given.clone();
    matting::removeSpecks(found, 3, 2);
    EXPECT_TRUE(std::ranges::equal(found, expected)) << "round " << round;
    changed += std::ranges::equal(found, given) ? 0 : 1;
  }
  EXPECT_GT(changed, 40);
}

}  // namespace
}  // namespace rgbd::test
