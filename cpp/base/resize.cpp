#include "base/resize.h"

#include <array>
#include <cmath>
#include <vector>

#include "base/simd.h"

namespace rgbd {
namespace {

using simd::Floats;
using simd::Ints;

/// For each output position, the weights of `count` neighbouring inputs.
struct Taps {
  int count = 1;
  std::vector<int> first;
  std::vector<float> weights;

  Taps(int from, int to) : first(to) {
    const double step = static_cast<double>(from) / to;
    // Interpolating is averaging over a window one input wide.
    const double window = std::max(step, 1.0);
    count = std::min(from, static_cast<int>(std::ceil(window)) + (from % to == 0 ? 0 : 1));
    weights.resize(static_cast<size_t>(to) * count);
    for (int index = 0; index < to; ++index) {
      const double start = std::clamp((index + 0.5) * step - window / 2, 0.0, from - window);
      first[index] = std::min(static_cast<int>(start), from - count);
      for (int tap = 0; tap < count; ++tap) {
        const double input = first[index] + tap;
        const double overlap = std::min(input + 1, start + window) - std::max(input, start);
        weights[index * count + tap] = static_cast<float>(std::max(overlap, 0.0) / window);
      }
    }
  }

  float weight(int index, int tap) const { return weights[index * count + tap]; }
};

template <class Value>
void resampleRow(const Value* input, const Taps& taps, Value* output) {
  const float* weights = taps.weights.data();
  if (taps.count == 2) {
    for (const int first : taps.first) {
      *output++ = input[first] * weights[0] + input[first + 1] * weights[1];
      weights += 2;
    }
    return;
  }
  for (const int first : taps.first) {
    Value total{};
    for (int tap = 0; tap < taps.count; ++tap) total += input[first + tap] * *weights++;
    *output++ = total;
  }
}

void blendRows(const RowSource& source, const Taps& taps, int y, std::span<float> blend) {
  bool isFirst = true;
  for (int tap = 0; tap < taps.count; ++tap) {
    const float weight = taps.weight(y, tap);
    if (weight == 0) continue;
    const float* row = source(taps.first[y] + tap);
    if (isFirst) {
      for (size_t x = 0; x < blend.size(); ++x) blend[x] = weight * row[x];
    } else {
      for (size_t x = 0; x < blend.size(); ++x) blend[x] += weight * row[x];
    }
    isFirst = false;
  }
}

Floats onBackdrop(Rgba pixel, float gray) {
  const Floats backdrop{gray, gray, gray, 255};
  const Floats color = simd::toFloats(Ints{pixel.r, pixel.g, pixel.b, 255});
  return (color - backdrop) * (static_cast<float>(pixel.a) / 255) + backdrop;
}

template <int First>
Floats widenPixel(simd::Octets bytes) {
  return simd::toFloats(std::bit_cast<Ints>(
      __builtin_shufflevector(bytes, simd::Octets{}, First, 16, 16, 16, First + 1, 16, 16, 16,
                              First + 2, 16, 16, 16, First + 3, 16, 16, 16)));
}

/// The vertical pass for output row `y`.
void blendRows(const Photo& photo, const Taps& taps, int y, float backdrop, Floats* blend) {
  const int width = photo.width();
  const int count = taps.count;
  const Rgba* const top = photo.row(taps.first[y]);
  const float* const weights = &taps.weights[static_cast<size_t>(y) * count];

  int x = 0;
  simd::Octets common = ~simd::Octets{};
  for (; x + 4 <= width; x += 4) {
    Floats totals[4] = {};
    const Rgba* pixels = top + x;
#pragma GCC unroll 1
    for (int tap = 0; tap < count; ++tap, pixels += width) {
      const auto bytes = simd::load<simd::Octets>(pixels);
      const Floats weight = simd::splat(weights[tap]);
      common &= bytes;
      totals[0] = simd::multiplyAdd(widenPixel<0>(bytes), weight, totals[0]);
      totals[1] = simd::multiplyAdd(widenPixel<4>(bytes), weight, totals[1]);
      totals[2] = simd::multiplyAdd(widenPixel<8>(bytes), weight, totals[2]);
      totals[3] = simd::multiplyAdd(widenPixel<12>(bytes), weight, totals[3]);
    }
    std::copy_n(totals, 4, blend + x);
  }

  // The last few pixels remain, or all of them if any was not opaque.
  if ((common[3] & common[7] & common[11] & common[15]) != 255) x = 0;
  for (; x < width; ++x) {
    blend[x] = Floats{};
    for (int tap = 0; tap < count; ++tap)
      blend[x] += onBackdrop(top[tap * width + x], backdrop) * weights[tap];
  }
}

Rgba narrowPixel(Floats color) {
  const auto bytes = std::bit_cast<simd::Octets>(color + simd::kRoundingBias);
  const simd::Octets packed =
      __builtin_shufflevector(bytes, bytes, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12);
  return std::bit_cast<Rgba>(std::bit_cast<Ints>(packed)[0]);
}

}  // namespace

void resizeRows(const RowSource& source, Size from, Size to, const RowSink& sink) {
  const Taps across(from.width, to.width);
  const Taps down(from.height, to.height);
  std::vector<float> output(to.width);

  // Only the vertical pass runs on whole vectors, so the horizontal one gets the fewer rows.
  if (to.height <= from.height) {
    std::vector<float> blend(from.width);
    for (int y = 0; y < to.height; ++y) {
      blendRows(source, down, y, blend);
      resampleRow(blend.data(), across, output.data());
      sink(y, output);
    }
    return;
  }

  Map recent({to.width, 2});
  std::array<int, 2> held{-1, -1};
  const RowSource resampled = [&](int y) {
    if (held[y % 2] != y) resampleRow(source(y), across, recent.row(y % 2));
    held[y % 2] = y;
    return recent.row(y % 2);
  };
  for (int y = 0; y < to.height; ++y) {
    blendRows(resampled, down, y, output);
    sink(y, output);
  }
}

void resizeRows(const Map& map, Size size, const RowSink& sink) {
  resizeRows([&](int y) { return map.row(y); }, map.size(), size, sink);
}

RowSink writeInto(Map& map) {
  return [&map](int y, std::span<const float> row) { std::ranges::copy(row, map.row(y)); };
}

Map resize(const Map& map, Size size) {
  if (size == map.size()) return map.clone();
  Map resized(size);
  resizeRows(map, size, writeInto(resized));
  return resized;
}

Photo resize(const Photo& photo, Size size, uint8_t backdrop) {
  const Taps across(photo.width(), size.width);
  const Taps down(photo.height(), size.height);
  std::vector<Floats> blend(photo.width());
  std::vector<Floats> output(size.width);
  Photo resized(size);
  for (int y = 0; y < size.height; ++y) {
    blendRows(photo, down, y, backdrop, blend.data());
    resampleRow(blend.data(), across, output.data());
    std::ranges::transform(output, resized.row(y), narrowPixel);
  }
  return resized;
}

Size fitWithin(Size size, int longerSide) {
  const double scale = static_cast<double>(longerSide) / std::max(size.width, size.height);
  if (scale >= 1) return size;
  const auto scaled = [&](int side) {
    return std::max(1, static_cast<int>(std::lround(side * scale)));
  };
  return {scaled(size.width), scaled(size.height)};
}

}  // namespace rgbd
