#include "matting/tiles.h"

#include <array>

namespace rgbd::matting {
namespace {

/// A tile's share of its first rows and columns, in 16ths. Its outermost pixels have seen too
/// little to count, and so have the last of the tile before it.
constexpr std::array kFadeIn{0, 2, 6, 10, 14, 16};
constexpr int kOverlap = kFadeIn.size();
constexpr int kWhole = 16;

/// 0 or 255, if the alpha is about that wherever the window counts.
std::optional<uint8_t> flatValue(const Alpha& alpha, Size level, Window window) {
  constexpr int kFaint = 14;
  const auto under = [&](int start, int pixels, int cells) {
    constexpr int kInset = 2;
    return std::pair(grid::Between(start + kInset, pixels, cells).first,
                     grid::Between(start + window.side - 1 - kInset, pixels, cells).second);
  };
  const auto [left, right] = under(window.left, level.width, alpha.width());
  const auto [top, bottom] = under(window.top, level.height, alpha.height());
  const uint8_t value = alpha(left, top) < 128 ? 0 : 255;
  for (int y = top; y <= bottom; ++y) {
    const uint8_t* row = alpha.row(y);
    uint8_t farthest = 0;
    // From 0 or from 255, a level differs by its bits that differ.
    for (int x = left; x <= right; ++x) farthest = std::max<uint8_t>(farthest, row[x] ^ value);
    if (farthest > kFaint) return std::nullopt;
  }
  return value;
}

/// Tiles are laid row by row, so each fades in over those above it and to its left.
void lay(const Alpha& tile, Window window, Alpha& alpha) {
  const int width = std::min(window.side, alpha.width() - window.left);
  const int height = std::min(window.side, alpha.height() - window.top);
  const auto share = [](int start, int at) {
    return start > 0 && at < kOverlap ? kFadeIn[at] : kWhole;
  };
  for (int y = 0; y < height; ++y) {
    const uint8_t* from = tile.row(y);
    uint8_t* to = &alpha(window.left, window.top + y);
    const int down = share(window.top, y);
    const int faded = down < kWhole ? width : std::min(width, kOverlap);
    for (int x = 0; x < faded; ++x)
      to[x] += (from[x] - to[x]) * down * share(window.left, x) / (kWhole * kWhole);
    std::copy(from + faded, from + width, to + faded);
  }
}

void fill(uint8_t value, Window window, Alpha& alpha) {
  const int width = std::min(window.side, alpha.width() - window.left);
  for (int y = window.top; y < std::min(window.top + window.side, alpha.height()); ++y)
    std::fill_n(&alpha(window.left, y), width, value);
}

}  // namespace

Alpha redrawWindow(const Level& level, const Evidence& evidence, Runner& runner, Window window) {
  writeFeatures(level, evidence, window, runner.input());
  runner.run();
  Alpha alpha({window.side, window.side});
  readAlpha(runner.input(), runner.output(), alpha);
  return alpha;
}

Alpha redrawTiles(const Level& level, const Evidence& evidence, Runner& runner, int tileSide) {
  const Size size = level.size();
  const int stride = tileSide - kOverlap;
  const auto countIn = [&](int length) { return std::max(0, length - kOverlap - 1) / stride + 1; };
  const Alpha clear({tileSide, tileSide}, 0);
  const Alpha solid({tileSide, tileSide}, 255);

  Alpha alpha(size, 0);
  // With a margin above and at each side, so that every tile has neighbours.
  Image<bool> isRedrawn({countIn(size.width) + 2, countIn(size.height) + 1}, false);
  for (int y = 1; y < isRedrawn.height(); ++y) {
    for (int x = 1; x + 1 < isRedrawn.width(); ++x) {
      const Window window{(x - 1) * stride, (y - 1) * stride, tileSide};
      const std::optional<uint8_t> value = flatValue(evidence.alpha, size, window);
      if (!value) {
        isRedrawn(x, y) = true;
        lay(redrawWindow(level, evidence, runner, window), window, alpha);
      } else if (isRedrawn(x - 1, y) || isRedrawn(x - 1, y - 1) || isRedrawn(x, y - 1) ||
                 isRedrawn(x + 1, y - 1)) {
        lay(*value == 0 ? clear : solid, window, alpha);
      } else if (*value != 0) {
        fill(*value, window, alpha);
      }
    }
  }
  return alpha;
}

}  // namespace rgbd::matting
