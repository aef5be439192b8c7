#include "matting/foreground.h"

namespace rgbd::matting {
namespace {

using simd::Floats;

/// A pixel that is called solid may still be mixed if one this far away is not.
constexpr int kReach = 2;
constexpr int kWord = sizeof(uint64_t);

/// `least` is the lowest alpha within reach.
Rgba unmix(Rgba pixel, uint8_t opacity, uint8_t least, const grid::Cell<2>& sides) {
  // In squared levels. Sides that differ by less tell little about how a pixel is mixed.
  constexpr float kFaintContrast = 40 * 40;
  const Floats contrast = sides[kBack] - sides[kFront];
  const Floats offset = colorOf(pixel) - sides[kFront];
  // Where alpha is too high, the colour shows it.
  const float tint =
      simd::sum(offset * contrast) / (simd::sum(contrast * contrast) + kFaintContrast);
  const float mixed = std::max(1 - static_cast<float>(opacity) / 255,
                               std::min(tint, 1 - static_cast<float>(least) / 255));
  Rgba front =
      toPixel(simd::clamp(sides[kFront] + (1 - mixed) * (offset - mixed * contrast), 0, 255));
  front.a = opacity;
  return front;
}

/// One row of a matte.
class MatteRow {
 public:
  MatteRow(const Matte& matte, std::span<const grid::Between> columns, int y)
      : colors_(matte.colors),
        columns_(columns),
        down_(y, matte.alpha.height(), colors_.height()),
        width_(matte.alpha.width()),
        own_(matte.alpha.row(y)),
        above_(matte.alpha.row(std::max(y - kReach, 0))),
        below_(matte.alpha.row(std::min(y + kReach, matte.alpha.height() - 1))) {}

  /// These two speak of the word of pixels from `x` on.
  bool isClear(int x) const { return x + kWord <= width_ && wordAt(own_ + x) == 0; }
  bool isDeepInside(int x) const {
    return x >= kReach && x + kWord + kReach <= width_ &&
           (wordAt(own_ + x - kReach) & wordAt(own_ + x + kReach) & wordAt(above_ + x) &
            wordAt(below_ + x)) == UINT64_MAX;
  }

  Rgba cut(Rgba pixel, int x) const {
    if (own_[x] == 0 || pixel.a == 0) return {};
    // It has been cut out before, and has no background in it.
    if (pixel.a < 255) return {pixel.r, pixel.g, pixel.b, std::min(pixel.a, own_[x])};
    const uint8_t least = std::min({own_[x], above_[x], below_[x], own_[std::max(x - kReach, 0)],
                                    own_[std::min(x + kReach, width_ - 1)]});
    if (least == 255) return pixel;
    return unmix(pixel, own_[x], least, grid::sample(colors_, columns_[x], down_));
  }

 private:
  static uint64_t wordAt(const uint8_t* first) { return simd::load<uint64_t>(first); }

  const grid::Grid<2>& colors_;
  std::span<const grid::Between> columns_;
  grid::Between down_;
  int width_;
  const uint8_t *own_, *above_, *below_;
};

}  // namespace

void applyMatte(const Matte& matte, Photo& photo) {
  const std::vector columns =
      grid::betweenEach(0, photo.width(), photo.width(), matte.colors.width());
  for (int y = 0; y < photo.height(); ++y) {
    const MatteRow row(matte, columns, y);
    Rgba* pixels = photo.row(y);
    for (int start = 0; start < photo.width(); start += kWord) {
      if (row.isClear(start)) {
        std::fill_n(pixels + start, kWord, Rgba{});
      } else if (row.isDeepInside(start)) {
        for (Rgba& pixel : std::span(pixels + start, kWord)) {
          if (pixel.a == 0) pixel = {};
        }
      } else {
        for (int x = start; x < std::min(start + kWord, photo.width()); ++x)
          pixels[x] = row.cut(pixels[x], x);
      }
    }
  }
}

}  // namespace rgbd::matting
