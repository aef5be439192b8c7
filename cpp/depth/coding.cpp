#include "depth/coding.h"

#include <bitset>
#include <cmath>

#include "base/sampling.h"

namespace rgbd {
namespace {

using Kind = Coding::Kind;

constexpr int kGridSide = 32;

int brightestOf(Rgba c) { return std::max({c.r, c.g, c.b}); }
int chromaOf(Rgba c) { return brightestOf(c) - std::min({c.r, c.g, c.b}); }

template <class Test>
float shareOf(const Photo& grid, Test test) {
  const auto count = std::ranges::count_if(grid, [&](Rgba c) { return c.a > 0 && test(c); });
  return static_cast<float>(count) / static_cast<float>(grid.area());
}

bool isGray(const Photo& grid) {
  constexpr int kFaintestTint = 10;
  return shareOf(grid, [](Rgba c) { return chromaOf(c) > kFaintestTint; }) <= 0.01f;
}

bool isRed(const Photo& grid) {
  // JPEG leaves a little in the empty channels, and more at edges.
  return shareOf(grid, [](Rgba c) { return std::max(c.g, c.b) > 8; }) <= 0.04f;
}

/// From 0 to 1, round from red by green and blue. The pixel may not be grey.
float hueOf(Rgba c) {
  const int chroma = chromaOf(c);
  const int brightest = brightestOf(c);
  const int sixths = brightest == c.r   ? c.g - c.b + (c.g < c.b ? 6 * chroma : 0)
                     : brightest == c.g ? c.b - c.r + 2 * chroma
                                        : c.r - c.g + 4 * chroma;
  return static_cast<float>(sixths) / static_cast<float>(6 * chroma);
}

bool isHue(const Photo& grid) {
  const auto isPure = [](Rgba c) { return chromaOf(c) > 200; };
  if (shareOf(grid, [&](Rgba c) { return !isPure(c) && brightestOf(c) > 16; }) > 0.1f) return false;
  std::bitset<65> hues;
  for (const Rgba c : grid) {
    if (isPure(c)) hues[static_cast<size_t>(64 * hueOf(c))] = true;
  }
  // Flags and logos have a few pure colours, and jet has all but green and magenta.
  const auto isNotJet = [&](Rgba c) {
    return isPure(c) && (c.g > 200 ? std::max(c.r, c.b) < 170 : std::min(c.r, c.b) > 85);
  };
  return hues.count() >= 8 && shareOf(grid, isNotJet) > 0.005f;
}

/// Counts how a byte's large steps go with those of the byte above it. In a packed number, it
/// wraps round as that one moves by 1.
class Carries {
 public:
  void add(int upperFrom, int upperTo, int lowerFrom, int lowerTo) {
    const int step = lowerTo - lowerFrom;
    if (std::abs(step) <= 128) return;
    const int carry = step > 0 ? upperFrom - upperTo : upperTo - upperFrom;
    ++jumps_;
    if (carry == -1) ++against_;
    if (carry != 1) return;
    ++carries_;
    places_[upperFrom] = true;
  }

  /// 0 unless the pattern is clear.
  int evidence() const {
    const bool isClear =
        carries_ > 4 * against_ + 8 && 4 * carries_ > jumps_ && places_.count() > 2;
    return isClear ? carries_ : 0;
  }

 private:
  int jumps_ = 0;
  int carries_ = 0;
  int against_ = 0;
  std::bitset<256> places_;
};

std::optional<Kind> findPacking(const Photo& picture, Box part) {
  Carries redOverGreen, greenOverBlue, blueOverGreen, greenOverRed;
  const auto addLine = [&](const Rgba* at, int length, int stride) {
    for (; length > 1; --length, at += stride) {
      const Rgba from = at[0];
      const Rgba to = at[stride];
      redOverGreen.add(from.r, to.r, from.g, to.g);
      greenOverBlue.add(from.g, to.g, from.b, to.b);
      blueOverGreen.add(from.b, to.b, from.g, to.g);
      greenOverRed.add(from.g, to.g, from.r, to.r);
    }
  };
  const auto [width, height] = part.size();
  for (int y = 0; y < height; y += 1 + height / kGridSide)
    addLine(&picture(part.x, part.y + y), width, 1);
  for (int x = 0; x < width; x += 1 + width / kGridSide)
    addLine(&picture(part.x + x, part.y), height, picture.width());
  const int redHigh = redOverGreen.evidence() + greenOverBlue.evidence();
  const int redLow = blueOverGreen.evidence() + greenOverRed.evidence();
  if (redHigh == redLow) return std::nullopt;
  return redHigh > redLow ? Kind::PackedRedHigh : Kind::PackedRedLow;
}

float hueOrHole(Rgba c) {
  // Video compression moves the red of a hole this far.
  constexpr float kNearRed = 0.02f;
  if (chromaOf(c) < 64) return NAN;
  const float hue = hueOf(c);
  return std::min(hue, 1 - hue) < kNearRed ? NAN : hue;
}

template <class Function>
Map decodeEach(const Photo& picture, Function valueOf) {
  Map values(picture.size());
  std::ranges::transform(picture, values.begin(),
                         [&](Rgba c) { return c.a == 0 ? NAN : static_cast<float>(valueOf(c)); });
  return values;
}

}  // namespace

std::string_view Coding::name() const {
  if (isPacked()) return "packed";
  if (kind == Kind::ColorMap) return map->name;
  if (kind == Kind::Red) return "red channel";
  return kind == Kind::Hue ? "hue" : "";
}

std::optional<Coding> findCoding(const Photo& picture, Box part) {
  const Photo grid = sampleGrid(picture, part, {kGridSide, kGridSide});
  if (isGray(grid)) return Coding{Kind::Gray};
  // Depth may have holes, but is not translucent.
  if (shareOf(grid, [](Rgba c) { return c.a < 255; }) > 0.1f) return std::nullopt;
  if (const std::optional<Kind> packing = findPacking(picture, part)) return Coding{*packing};
  if (isRed(grid)) return Coding{Kind::Red};
  if (isHue(grid)) return Coding{Kind::Hue};
  if (const Coloring* map = findColorMap(grid)) return Coding{Kind::ColorMap, map};
  return std::nullopt;
}

std::optional<Coding> findCoding(const Raster& raster) {
  return raster.color() != nullptr ? findCoding(*raster.color(), wholeOf(raster.size())) : Coding{};
}

Map decodeValues(Raster raster, Coding coding) {
  const Photo* colors = raster.color();
  switch (coding.kind) {
    case Kind::Gray:
      break;
    case Kind::Red:
      return decodeEach(*colors, [](Rgba c) { return c.r; });
    case Kind::PackedRedLow:
      return decodeEach(*colors, [](Rgba c) { return c.b << 16 | c.g << 8 | c.r; });
    case Kind::PackedRedHigh:
      return decodeEach(*colors, [](Rgba c) { return c.r << 16 | c.g << 8 | c.b; });
    case Kind::Hue:
      return decodeEach(*colors, hueOrHole);
    case Kind::ColorMap:
      return invertColoring(*colors, *coding.map);
  }
  return toValues(std::move(raster));
}

}  // namespace rgbd
