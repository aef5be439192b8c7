#include "depth/sketch.h"

#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/resize.h"
#include "base/sampling.h"
#include "depth/holes.h"

namespace rgbd {
namespace {

constexpr int kSide = 96;
constexpr Size kSize{kSide, kSide};

Size atMost(Size size, int side) {
  return {std::min(size.width, side), std::min(size.height, side)};
}

template <class Pixel>
Image<Pixel> thin(const Image<Pixel>& image, Box part) {
  return sampleGrid(image, part, atMost(part.size(), 4 * kSide));
}

/// Halfway between a linear scale and the ranks, so that neither a far sky nor a flat wall takes
/// all of the contrast.
void scaleToLevels(Map& values) {
  std::vector<float> sorted;
  for (size_t i = 0; i < values.area(); i += 1 + values.area() / 2048) {
    if (!std::isnan(values[i])) sorted.push_back(std::min(values[i], 1e30f));
  }
  if (sorted.empty()) sorted.push_back(0);
  std::ranges::sort(sorted);
  const double low = sorted[sorted.size() / 50];
  const double range = std::max(sorted[sorted.size() - 1 - sorted.size() / 50] - low, 1e-30);
  for (float& value : values) {
    if (std::isnan(value)) continue;
    const auto rank = static_cast<double>(std::ranges::lower_bound(sorted, value) - sorted.begin());
    const double linear = std::clamp((value - low) / range, 0.0, 1.0);
    value = static_cast<float>(127.5 * (linear + rank / static_cast<double>(sorted.size())));
  }
}

/// A cell is NaN if less than `leastKnown` of it is known.
Map averageKnown(const Map& values, Size size, float leastKnown) {
  Map totals(values.size());
  Map known(values.size());
  for (size_t i = 0; i < values.area(); ++i) {
    known[i] = std::isnan(values[i]) ? 0 : 1;
    totals[i] = std::isnan(values[i]) ? 0 : values[i];
  }
  totals = resize(totals, size);
  known = resize(known, size);
  for (size_t i = 0; i < totals.area(); ++i) {
    totals[i] = known[i] >= leastKnown ? totals[i] / known[i] : NAN;
  }
  return totals;
}

float measureRoughness(Map levels) {
  constexpr int kRun = 6;
  constexpr float kNoise = 0.5f;
  constexpr float kLeastChange = 2;
  // A sensor's holes are drawn black, and are no texture. Lines on a black ground are.
  const auto isBlack = [](float level) { return level <= 2; };
  if (3 * static_cast<size_t>(std::ranges::count_if(levels, isBlack)) < levels.area()) {
    std::ranges::replace_if(levels, isBlack, NAN);
  }
  const Map cells = averageKnown(levels, atMost(levels.size(), 2 * kSide), 0.99f);
  float total = 0;
  float runs = 0;
  const auto addRun = [&](const float* at, int stride) {
    float net = 0;
    float change = 0;
    for (int i = 0; i < kRun; ++i, at += stride) {
      const float step = at[stride] - at[0];
      net += step - std::clamp(step, -kNoise, kNoise);
      change += std::abs(step - std::clamp(step, -kNoise, kNoise));
    }
    if (!(change > kLeastChange)) return;
    total += 1 - std::abs(net) / change;
    ++runs;
  };
  for (int y = 0; y < cells.height(); ++y) {
    for (int x = 0; x < cells.width(); ++x) {
      if (x % 3 == 0 && x + kRun < cells.width()) addRun(&cells(x, y), 1);
      if (y % 3 == 0 && y + kRun < cells.height()) addRun(&cells(x, y), cells.width());
    }
  }
  return total / std::max(runs, 1.0f);
}

bool hasOnlyTwoLevels(const Map& levels) {
  constexpr int kSpread = 9;
  std::array<int, 256> counts{};
  for (const float level : levels) {
    if (!std::isnan(level)) ++counts[static_cast<size_t>(std::clamp(level, 0.0f, 255.0f))];
  }
  const auto takeCommonest = [&] {
    const auto peak = static_cast<int>(std::ranges::max_element(counts) - counts.begin());
    int taken = 0;
    for (int level = std::max(peak - kSpread, 0); level <= std::min(peak + kSpread, 255); ++level) {
      taken += std::exchange(counts[level], 0);
    }
    return taken;
  };
  takeCommonest();
  const int second = takeCommonest();
  const int others = std::reduce(counts.begin(), counts.end());
  return second >= 3 * others;
}

struct Gradient {
  float across, down;

  float squared() const { return across * across + down * down; }
};

Gradient gradientAt(const Map& plane, int x, int y) {
  return {plane(x + 1, y) - plane(x - 1, y), plane(x, y + 1) - plane(x, y - 1)};
}

Image<Edge> findEdges(std::span<const Map> planes, float faintestStep) {
  Image<Edge> edges(kSize, {});
  for (int y = 2; y < kSide - 2; ++y) {
    for (int x = 2; x < kSide - 2; ++x) {
      Edge edge;
      float energy = 0;
      for (const Map& plane : planes) {
        const Gradient step = gradientAt(plane, x, y);
        edge.cosine += step.across * step.across - step.down * step.down;
        edge.sine += 2 * step.across * step.down;
        energy += step.squared() + faintestStep * faintestStep;
      }
      edges(x, y) = {edge.cosine / energy, edge.sine / energy};
    }
  }
  return edges;
}

Map mixChannels(const Photo& photo, float red, float green, float blue) {
  Map plane(photo.size());
  std::ranges::transform(photo, plane.begin(), [=](Rgba c) {
    return red * static_cast<float>(c.r) + green * static_cast<float>(c.g) +
           blue * static_cast<float>(c.b);
  });
  return plane;
}

/// The squared correlation of the two, seen coarsely, so that blur and grain make no difference.
float shareExplained(const Map& levels, const Map& tones) {
  const auto centered = [](const Map& plane) {
    Map coarse = resize(plane, {kSide / 3, kSide / 3});
    const float mean =
        std::reduce(coarse.begin(), coarse.end()) / static_cast<float>(coarse.area());
    for (float& value : coarse) value -= mean;
    return coarse;
  };
  const auto dot = [](const Map& a, const Map& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0f);
  };
  const Map a = centered(levels);
  const Map b = centered(tones);
  return dot(a, b) * dot(a, b) / (dot(a, a) * dot(b, b) + 1);
}

/// A copy steps the same way as the tones wherever they step, or always the other way. Depth is
/// as often nearer on an edge's dark side as on its bright one, and misses most edges.
bool followsTones(const DepthSketch& depth, const Map& tones, float mostExplained) {
  constexpr float kNoise = 9;
  float together = 0;
  float depthSteps = 1;
  float toneSteps = 1;
  for (int y = 2; y < kSide - 2; ++y) {
    for (int x = 2; x < kSide - 2; ++x) {
      const Gradient a = gradientAt(depth.levels, x, y);
      const Gradient b = gradientAt(tones, x, y);
      together += (a.across * b.across + a.down * b.down) /
                  std::sqrt((a.squared() + kNoise) * (b.squared() + kNoise));
      depthSteps += a.squared() / (a.squared() + kNoise);
      toneSteps += b.squared() / (b.squared() + kNoise);
    }
  }
  const float correlation = std::abs(together) / std::sqrt(depthSteps * toneSteps);
  if (correlation < 0.25f) return false;
  // A copy that is shaded, or cut out, still has the photo's texture wherever it has any.
  const bool sharesTexture = depth.roughness > 0.12f && std::abs(together) > 0.45f * depthSteps;
  return sharesTexture || shareExplained(depth.levels, tones) > mostExplained;
}

}  // namespace

Raster thinForSketch(const Raster& raster, Box part) {
  const auto thinned = [&](const auto& image) -> Samples { return thin(image, part); };
  return {std::visit(thinned, raster.samples), raster.name, raster.format, raster.bitDepth,
          raster.white};
}

Photo thinForSketch(const Photo& photo) { return thin(photo, wholeOf(photo.size())); }

PhotoSketch::PhotoSketch(const Photo& photo)
    : colors(resize(thinForSketch(photo), kSize)),
      edges(findEdges(std::array{mixChannels(colors, 1, 0, 0), mixChannels(colors, 0, 1, 0),
                                 mixChannels(colors, 0, 0, 1)},
                      8)) {}

DepthSketch::DepthSketch(const Map& values, bool areLevels) {
  Map sample = thin(values, wholeOf(values.size()));
  if (!areLevels) scaleToLevels(sample);
  hasTwoLevels = hasOnlyTwoLevels(sample);
  levels = averageKnown(sample, kSize, 0.01f);
  fillHoles(levels);
  if (std::isnan(levels[0])) std::ranges::fill(levels, 0);
  span = std::ranges::max(levels) - std::ranges::min(levels);
  edges = findEdges({&levels, 1}, 16);
  roughness = measureRoughness(std::move(sample));
}

DepthSketch sketchAsDepth(const Raster& raster, Box part, Coding coding) {
  Map values = decodeValues(thinForSketch(raster, part), coding);
  if (coding.isDrawn()) {
    for (float& position : values) position *= 255;
  }
  DepthSketch sketch(values, raster.bitDepth <= 8 && !coding.isPacked());
  sketch.isColored = coding.kind != Coding::Kind::Gray;
  return sketch;
}

float edgeAgreement(const DepthSketch& depth, const PhotoSketch& photo) {
  // What is left with the photo moved is chance, such as that most edges are level or upright.
  constexpr int kShifts[][2] = {{6, 6},  {-6, 6},  {6, -6},  {-6, -6},
                                {13, 9}, {-9, 13}, {9, -13}, {-13, -9}};
  // It keeps a few chance edges from counting as much as a whole outline.
  float total = 10;
  float agreement = 0;
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      const Edge edge = depth.edges(x, y);
      const float strength = std::sqrt(edge.cosine * edge.cosine + edge.sine * edge.sine);
      if (strength < 0.02f) continue;
      const auto match = [&](int across, int down) {
        const Edge other = photo.edges((x + across + kSide) % kSide, (y + down + kSide) % kSide);
        return edge.cosine * other.cosine + edge.sine * other.sine;
      };
      float byChance = 0;
      for (const auto [across, down] : kShifts) byChance += match(across, down);
      agreement += strength * (match(0, 0) - byChance / std::size(kShifts));
      total += strength * strength;
    }
  }
  return agreement / total;
}

bool showsDepthOf(const DepthSketch& depth, const PhotoSketch& photo, float leastAgreement) {
  constexpr float kRoughest = 0.35f;
  if (depth.hasTwoLevels || depth.roughness > kRoughest) return false;
  if (edgeAgreement(depth, photo) < leastAgreement) return false;
  // Film and filters mix the channels in their own ways, but an object's depth on a plain ground is
  // much like one of them too. So the rarer kinds of copy must match more closely.
  constexpr float kUsual = 0.8f;
  constexpr float kRare = 0.95f;
  const Map luma = mixChannels(photo.colors, 0.3f, 0.59f, 0.11f);
  return !followsTones(depth, luma, depth.isColored ? kRare : kUsual) &&
         !followsTones(depth, mixChannels(photo.colors, 1, 0, 0), kRare) &&
         !followsTones(depth, mixChannels(photo.colors, 0, 0, 1), kRare);
}

}  // namespace rgbd
