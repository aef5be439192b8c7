#include "decode/raster.h"

#include <cmath>
#include <limits>

#include "base/boxes.h"
#include "decode/color_profile.h"

namespace rgbd {
namespace {

template <class From, class Function>
auto convert(const Image<From>& image, Function function) {
  Image<decltype(function(From{}))> converted(image.size());
  std::ranges::transform(image, converted.begin(), function);
  return converted;
}

uint8_t toLevel(float value, float white) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and lround is a call.
  return value > 0 ? static_cast<uint8_t>(std::min(value / white, 1.0f) * 255 + 0.5f) : 0;
}

template <class Sample>
struct Interleaved {
  const Image<Sample>& values;
  size_t channels;
  /// Full colour and full alpha.
  float white;

  Size size() const { return {values.width() / static_cast<int>(channels), values.height()}; }
  bool hasAlpha() const { return channels % 2 == 0; }

  /// Whether the first channel says all: the others repeat it, or renderers left them empty.
  bool isGray() const {
    bool repeats = true;
    bool empty = true;
    for (size_t at = 0; at < values.area() && (repeats || empty); at += channels) {
      const Sample* pixel = &values[at];
      const Sample alpha = pixel[channels - 1];
      if (std::is_integral_v<Sample> && hasAlpha() && alpha != 0 && alpha != white) return false;
      if (channels < 3 || std::isnan(pixel[0])) continue;
      repeats = repeats && pixel[0] == pixel[1] && pixel[0] == pixel[2];
      empty = empty && pixel[1] == 0 && pixel[2] == 0;
    }
    return repeats || empty;
  }

  Map firstChannel() const {
    Map map(size());
    for (size_t index = 0; index < map.area(); ++index) {
      const Sample* pixel = &values[index * channels];
      map[index] = hasAlpha() && pixel[channels - 1] == 0 ? NAN : static_cast<float>(pixel[0]);
    }
    return map;
  }

  Photo colors() const {
    const auto level = [&](Sample sample) {
      if constexpr (sizeof(Sample) == 1) return sample;
      return toLevel(sample, white);
    };
    const size_t step = channels < 3 ? 0 : 1;
    Photo photo(size());
    for (size_t index = 0; index < photo.area(); ++index) {
      const Sample* pixel = &values[index * channels];
      photo[index] = {level(pixel[0]), level(pixel[step]), level(pixel[2 * step]),
                      hasAlpha() ? level(pixel[channels - 1]) : uint8_t{255}};
    }
    return photo;
  }
};

template <class Pixel>
Image<Pixel> oriented(const Image<Pixel>& image, int orientation) {
  const bool transposes = orientation >= 5;
  // The stored corner that becomes the top left.
  const bool fromRight =
      orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
  const bool fromBottom =
      orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  const ptrdiff_t across = fromRight ? -1 : 1;
  const ptrdiff_t down = fromBottom ? -image.width() : image.width();
  const Pixel* origin =
      &image(fromRight ? image.width() - 1 : 0, fromBottom ? image.height() - 1 : 0);
  const ptrdiff_t stepX = transposes ? down : across;
  const ptrdiff_t stepY = transposes ? across : down;

  Image<Pixel> upright(transposes ? Size{image.height(), image.width()} : image.size());
  // Narrow strips keep the rows that a quarter turn reads in the cache.
  const int strip = transposes ? 64 : upright.width();
  for (int left = 0; left < upright.width(); left += strip) {
    const int right = std::min(left + strip, upright.width());
    for (int y = 0; y < upright.height(); ++y) {
      Pixel* row = upright.row(y);
      for (int x = left; x < right; ++x) row[x] = origin[x * stepX + y * stepY];
    }
  }
  return upright;
}

}  // namespace

Size Raster::size() const {
  return std::visit([](const auto& image) { return image.size(); }, samples);
}

template <class Sample>
Raster makeRaster(Image<Sample> values, int channels) {
  constexpr bool kIsFloat = std::is_floating_point_v<Sample>;
  const float white = kIsFloat ? 1 : std::numeric_limits<Sample>::max();
  Raster raster{.bitDepth = 8 * sizeof(Sample), .white = kIsFloat ? 0 : white, .isFloat = kIsFloat};
  Interleaved<Sample> pixels{values, static_cast<size_t>(channels), white};
  if (channels == 1) {
    raster.samples = std::move(values);
  } else if (sizeof(Sample) > 1 && pixels.isGray()) {
    raster.samples = pixels.firstChannel();
  } else {
    // Colour in floats runs to 1 or to 255.
    if (kIsFloat && std::ranges::any_of(values, [](Sample v) { return v > 32; }))
      pixels.white = 255;
    raster = {pixels.colors()};
  }
  return raster;
}

template Raster makeRaster(Image<uint8_t>, int);
template Raster makeRaster(Image<uint16_t>, int);
template Raster makeRaster(Map, int);

void widen(std::span<const uint16_t> samples, float* values) { std::ranges::copy(samples, values); }

void orient(Raster& raster, int orientation) {
  if (orientation < 2 || orientation > 8) return;
  std::visit([&](auto& image) { image = oriented(image, orientation); }, raster.samples);
  raster.orientation = orientation;
}

Raster crop(const Raster& raster, Box part) {
  const auto cut = [&](const auto& image) -> Samples { return partOf(image, part); };
  return {std::visit(cut, raster.samples),
          raster.name,
          raster.format,
          raster.bitDepth,
          raster.white,
          raster.isFloat,
          raster.profile};
}

Map toValues(Raster raster) {
  const auto values = []<class Pixel>(Image<Pixel>& image) -> Map {
    if constexpr (std::is_same_v<Pixel, float>) {
      return std::move(image);
    } else if constexpr (std::is_same_v<Pixel, Rgba>) {
      return convert(image, [](Rgba c) {
        const int luma = (19595 * c.r + 38470 * c.g + 7471 * c.b + 32768) >> 16;
        return c.a == 0 ? NAN : static_cast<float>(luma);
      });
    } else {
      return convert(image, [](Pixel value) { return static_cast<float>(int32_t{value}); });
    }
  };
  return std::visit(values, raster.samples);
}

Photo toPhoto(Raster raster) {
  if (raster.white == 0) {
    raster.name.fail(ErrorCode::UnsupportedFormat,
                     "holds measurements, not a picture. Give it as depth, beside its photo.");
  }
  const auto colors = [&]<class Pixel>(Image<Pixel>& image) -> Photo {
    if constexpr (std::is_same_v<Pixel, Rgba>) {
      return std::move(image);
    } else {
      return convert(image, [&](Pixel value) {
        const uint8_t level =
            toLevel(raster.isNegative ? raster.white - value : value, raster.white);
        return Rgba{level, level, level, static_cast<uint8_t>(std::isnan(value) ? 0 : 255)};
      });
    }
  };
  Photo photo = std::visit(colors, raster.samples);
  convertToSrgb(photo, raster.profile);
  return photo;
}

}  // namespace rgbd
