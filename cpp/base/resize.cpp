#include "base/resize.h"

#include <array>
#include <cmath>
#include <vector>

#include "base/color.h"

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

/// Adds a row's known values to `totals`, and their weight to `shares`. Both have room for a vector
/// more.
void addKnown(std::span<const float> row, float zero, float one, float weight, float* totals,
              float* shares) {
  if (weight == 0) return;
  const Floats weights = simd::splat(weight);
  const auto add = [=, gain = weight / (one - zero)](size_t x, Floats values) {
    // This order of the two limits turns NaN to 0.
    const Floats part = simd::min(simd::max(Floats{}, (values - zero) * gain), weights);
    simd::store(totals + x, simd::load(totals + x) + part);
    simd::store(shares + x, simd::load(shares + x) + (values == values ? weights : Floats{}));
  };
  size_t x = 0;
  for (; x + simd::kLanes <= row.size(); x += simd::kLanes) add(x, simd::load(&row[x]));
  Floats last{};
  std::memcpy(&last, row.data() + x, (row.size() - x) * sizeof(float));
  add(x, last);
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

Floats opaque(Rgba pixel) { return simd::toFloats(Ints{pixel.r, pixel.g, pixel.b, 255}); }

Floats onBackdrop(Rgba pixel, Floats backdrop) {
  return (opaque(pixel) - backdrop) * (static_cast<float>(pixel.a) / 255) + backdrop;
}

/// Half of a vector's bytes, as 16-bit integers.
template <int First>
Ints widen(simd::Octets bytes) {
  using Shorts = uint16_t __attribute__((vector_size(16)));
  return std::bit_cast<Ints>(__builtin_convertvector(
      __builtin_shufflevector(bytes, bytes, First, First + 1, First + 2, First + 3, First + 4,
                              First + 5, First + 6, First + 7),
      Shorts));
}

/// Blends `width` pixels, a multiple of 4, of the rows from `row` on. Returns whether they were all
/// opaque, without which the result is wrong.
bool blendOpaque(const Rgba* row, size_t stride, int width, std::span<const float> weights,
                 Floats* blend) {
  constexpr float kWhole = 1 << 14;
  simd::Octets common = ~simd::Octets{};
  // Rounding the running total, not each weight, keeps their sum whole.
  float total = 0;
  const auto wholeWeight = [&](size_t tap) {
    const auto before = static_cast<int>(std::rint(total));
    total += tap < weights.size() ? weights[tap] * kWhole : 0;
    return static_cast<int>(std::rint(total)) - before;
  };
  for (size_t tap = 0; tap < weights.size(); tap += 2, row += 2 * stride) {
    const Rgba* next = tap + 1 < weights.size() ? row + stride : row;
    const int upperWeight = wholeWeight(tap);
    const Ints pair = Ints{} + (upperWeight | wholeWeight(tap + 1) << 16);
    const bool isFirst = tap == 0;
    const bool isLast = tap + 2 >= weights.size();
    for (int x = 0; x < width; x += 4) {
      const auto upper = simd::load<simd::Octets>(row + x);
      const auto lower = simd::load<simd::Octets>(next + x);
      common &= upper & lower;
      const simd::Octets left = __builtin_shufflevector(upper, lower, 0, 16, 1, 17, 2, 18, 3, 19, 4,
                                                        20, 5, 21, 6, 22, 7, 23);
      const simd::Octets right = __builtin_shufflevector(upper, lower, 8, 24, 9, 25, 10, 26, 11, 27,
                                                         12, 28, 13, 29, 14, 30, 15, 31);
      const std::array pixels{widen<0>(left), widen<8>(left), widen<0>(right), widen<8>(right)};
      // Until the last rows, `blend` holds integer sums.
      for (int i = 0; i < 4; ++i) {
        Ints sums = simd::multiplyPairs(pixels[i], pair);
        if (!isFirst) sums += std::bit_cast<Ints>(blend[x + i]);
        blend[x + i] =
            isLast ? simd::toFloats(sums) * simd::splat(1 / kWhole) : std::bit_cast<Floats>(sums);
      }
    }
  }
  return (common[3] & common[7] & common[11] & common[15]) == 255;
}

/// The vertical pass for output row `y`.
void blendRows(const Photo& photo, const Taps& taps, int y, Floats backdrop, Floats* blend) {
  const int width = photo.width();
  const int count = taps.count;
  const Rgba* const top = photo.row(taps.first[y]);
  const float* const weights = &taps.weights[static_cast<size_t>(y) * count];

  // The last few pixels remain, or all of them if any was not opaque.
  int x = width / 4 * 4;
  if (!blendOpaque(top, width, x, {weights, weights + count}, blend)) x = 0;
  for (; x < width; ++x) {
    blend[x] = Floats{};
    for (int tap = 0; tap < count; ++tap)
      blend[x] += onBackdrop(top[tap * width + x], backdrop) * weights[tap];
  }
}

template <class Finish>
Photo resample(const Photo& photo, Size size, Floats backdrop, Finish finish) {
  const Taps across(photo.width(), size.width);
  const Taps down(photo.height(), size.height);
  std::vector<Floats> blend(photo.width());
  std::vector<Floats> output(size.width);
  Photo resized(size);
  for (int y = 0; y < size.height; ++y) {
    blendRows(photo, down, y, backdrop, blend.data());
    resampleRow(blend.data(), across, output.data());
    std::ranges::transform(output, resized.row(y), finish);
  }
  return resized;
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

Map resizeAroundHoles(const Map& map, Size size, float zero, float one) {
  const Taps across(map.width(), size.width);
  const Taps down(map.height(), size.height);
  const size_t width = map.width();
  std::vector<float> totals(width + simd::kLanes), shares(totals.size()), knownShares(size.width);
  Map resized(size);
  for (int y = 0; y < size.height; ++y) {
    std::ranges::fill(totals, 0.0f);
    std::ranges::fill(shares, 0.0f);
    for (int tap = 0; tap < down.count; ++tap) {
      addKnown({map.row(down.first[y] + tap), width}, zero, one, down.weight(y, tap), totals.data(),
               shares.data());
    }
    float* const row = resized.row(y);
    resampleRow(totals.data(), across, row);
    resampleRow(shares.data(), across, knownShares.data());
    // Where nothing is known, this is 0 / 0.
    for (int x = 0; x < size.width; ++x) row[x] /= knownShares[x];
  }
  return resized;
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
  return resample(photo, size, opaque({backdrop, backdrop, backdrop, 255}),
                  [](Floats color) { return toPixel(color); });
}

Photo resizeWithAlpha(const Photo& photo, Size size) {
  // Against a clear backdrop, colours come out multiplied by alpha.
  return resample(photo, size, Floats{}, [](Floats color) {
    if (color[3] <= 0.5f) return Rgba{};
    const float gain = 255 / color[3];
    return toPixel(color * Floats{gain, gain, gain, 1});
  });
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
