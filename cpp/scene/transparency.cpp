#include "scene/transparency.h"

#include "base/sampling.h"

namespace rgbd {
namespace {

constexpr int kGridSide = 64;

/// Half of the highest alpha, so that a picture that is faint all over is not taken for empty.
int solidAlpha(const Photo& grid) { return std::ranges::max(grid, {}, &Rgba::a).a / 2 + 1; }

}  // namespace

uint8_t backdropFor(const Photo& photo) {
  constexpr int kPale = 200;
  const Photo grid = sampleGrid(photo, kGridSide);
  const int solid = solidAlpha(grid);
  int pale = 0;
  int outline = 0;
  const auto compare = [&](Rgba one, Rgba other) {
    if ((one.a >= solid) == (other.a >= solid)) return;
    const Rgba inside = one.a > other.a ? one : other;
    ++outline;
    if (3 * inside.r + 6 * inside.g + inside.b > 10 * kPale) ++pale;
  };
  for (int y = 1; y < kGridSide; ++y) {
    for (int x = 1; x < kGridSide; ++x) {
      compare(grid(x, y), grid(x - 1, y));
      compare(grid(x, y), grid(x, y - 1));
    }
  }
  if (2 * pale > outline) return 32;
  // Against a middle grey, both a pale and a dark part of the outline show.
  return 8 * pale > outline ? 128 : 255;
}

RowSink withinSolid(const Photo& photo, Size size, RowSink sink) {
  const Photo grid = sampleGrid(photo, kGridSide);
  const int solid = solidAlpha(grid);
  if (std::ranges::min(grid, {}, &Rgba::a).a >= solid) return sink;
  return [&photo, size, solid, sink = std::move(sink), row = std::vector<float>(size.width)](
             int y, std::span<const float> values) mutable {
    const Rgba* pixels = photo.row(cellCenter(y, size.height, photo.height()));
    for (int x = 0; x < size.width; ++x) {
      const int alpha = pixels[cellCenter(x, size.width, photo.width())].a;
      row[x] = std::min(values[x], static_cast<float>(alpha) / static_cast<float>(solid));
    }
    sink(y, row);
  };
}

}  // namespace rgbd
