#include "outputs/enlarge.h"

#include <Eigen/Core>
#include <Eigen/LU>

#include "base/color.h"
#include "base/grid.h"
#include "scene/transparency.h"

namespace rgbd {
namespace {

using simd::Floats;
using simd::Ints;
using simd::kLanes;

/// In the scene's pixels.
constexpr int kCellSide = 4;
/// Only pixels at least this probable, or improbable, are samples of a side's colour.
constexpr float kConfident = 0.8f;
/// In squared levels. It keeps sensor noise and JPEG blocks from counting as evidence.
constexpr float kLeastVariance = 100;
/// In log-odds. Colour moves an edge, but never overrules a map that is sure.
constexpr float kStrongestEvidence = 4;
/// Colours are not really Gaussian, so the discriminant overstates its case.
constexpr float kDiscount = 0.4f;
constexpr float kSurestLogOdds = 12;

enum Moment : uint8_t { kInside, kOutside, kTimesRed, kTimesGreen, kTimesBlue, kMoments };
using Moments = grid::Cell<kMoments>;

/// `kSlope`, times a colour, is 1 for the inside's mean and −1 for the outside's. `kEffect` holds
/// the two lanes below.
enum ModelVector : uint8_t { kSlope, kEffect };
using EdgeModel = grid::Cell<2>;
constexpr int kStrength = 0;
constexpr int kSteepening = 1;

/// The sums of each side's colours, and of their products, in the window around each cell.
grid::Grid<kMoments> gatherMoments(const Map& map, const Photo& color) {
  const Size size{map.width() / kCellSide, map.height() / kCellSide};
  grid::Grid<kMoments> cells(size, Moments{});
  for (int y = 0; y < map.height(); ++y) {
    Moments* row = cells.row(y * size.height / map.height());
    for (int column = 0, x = 0; column < size.width; ++column) {
      Moments sums = row[column];
      for (const int end = (column + 1) * map.width() / size.width; x < end; ++x) {
        const Floats value = colorOf(color(x, y));
        if (map(x, y) > kConfident) {
          sums[kInside] += value;
        } else if (map(x, y) < 1 - kConfident) {
          sums[kOutside] += value;
        } else {
          continue;
        }
        for (int channel = 0; channel < 3; ++channel)
          sums[kTimesRed + channel] += value * value[channel];
      }
      row[column] = sums;
    }
  }
  grid::sumNeighbors(cells);
  return cells;
}

Eigen::Vector3f rgb(Floats color) { return {color[0], color[1], color[2]}; }

EdgeModel fitEdge(const Moments& sums, float steepening) {
  const float insideCount = sums[kInside][3];
  const float outsideCount = sums[kOutside][3];
  if (insideCount == 0 || outsideCount == 0) return {};

  const Eigen::Vector3f inside = rgb(sums[kInside]) / insideCount;
  const Eigen::Vector3f outside = rgb(sums[kOutside]) / outsideCount;
  Eigen::Matrix3f scatter;
  scatter << rgb(sums[kTimesRed]), rgb(sums[kTimesGreen]), rgb(sums[kTimesBlue]);
  scatter -=
      insideCount * inside * inside.transpose() + outsideCount * outside * outside.transpose();
  const float count = insideCount + outsideCount;
  const Eigen::Matrix3f covariance = scatter / count + kLeastVariance * Eigen::Matrix3f::Identity();

  const Eigen::Vector3f direction = covariance.inverse() * (inside - outside);
  const float separation = direction.dot(inside - outside) / 2 + 1e-3f;
  const Eigen::Vector3f slope = direction / separation;
  // The model fades out as either side runs short of samples.
  const float presence = std::min(1.0f, 20 * std::min(insideCount, outsideCount) / count);
  const float clarity = std::min(1.0f, kDiscount * separation / kStrongestEvidence);
  return {Floats{slope.x(), slope.y(), slope.z(), -slope.dot(inside + outside) / 2},
          Floats{presence * clarity * kStrongestEvidence, presence * steepening}};
}

/// With these, a vector may start at any pixel of the narrowest map.
constexpr int kSpareRows = kLanes - 1;

/// A map that is already as wide as the result, and is interpolated down it.
class WideRows {
 public:
  explicit WideRows(Map rows) : rows_(std::move(rows)) {}

  struct Row {
    const float* above;
    const float* below;
    Floats share;

    Floats at(int x) const {
      const Floats from = simd::load(above + x);
      return simd::multiplyAdd(simd::load(below + x) - from, share, from);
    }
  };

  Row row(int y, int height) const {
    const grid::Between down(y, height, rows_.height() - kSpareRows);
    return {rows_.row(down.first), rows_.row(down.second), simd::splat(down.share)};
  }

 private:
  Map rows_;
};

/// Four pixels from `x` on, or as many as there are.
Ints loadPixels(std::span<const Rgba> row, size_t x) {
  if (x + kLanes <= row.size()) return simd::load<Ints>(&row[x]);
  Ints pixels{};
  std::memcpy(&pixels, &row[x], row.subspan(x).size_bytes());
  return pixels;
}

/// Log-odds past this end up within a 500th of certain, whatever the colour between these cells.
float settledBeyond(const EdgeModel& left, const EdgeModel& right) {
  constexpr float kCertain = 6.2f;
  return std::max(left[kEffect][kStrength], right[kEffect][kStrength]) +
         kCertain / (1 + std::min(left[kEffect][kSteepening], right[kEffect][kSteepening]));
}

/// The probabilities of four pixels that lie between two cells.
Floats addEvidence(Floats logOdds, Ints pixels, const EdgeModel& left, const EdgeModel& right,
                   Floats shares) {
  const auto term = [&](int vector, int lane) {
    const Floats change = simd::splat((right[vector] - left[vector])[lane]);
    return simd::multiplyAdd(change, shares, simd::splat(left[vector][lane]));
  };
  const std::array channels = channelsOf(pixels);
  Floats side = term(kSlope, 3);
  for (int channel = 0; channel < 3; ++channel)
    side = simd::multiplyAdd(channels[channel], term(kSlope, channel), side);
  return simd::sigmoid(
      simd::multiplyAdd(simd::clamp(side, -1, 1), term(kEffect, kStrength), logOdds) *
      (simd::splat(1) + term(kEffect, kSteepening)));
}

}  // namespace

void enlargeAlongEdges(const Map& map, const Scene& scene, const Photo& photo, Size size,
                       const RowSink& sink) {
  const float zoom = std::sqrt(static_cast<float>(size.area()) / static_cast<float>(map.area()));
  const uint8_t backdrop = backdropFor(photo);
  const Photo reduced =
      size == photo.size() ? Photo() : resize(zoom > 1 ? photo : scene.color(), size, backdrop);
  const Photo& guide = reduced.empty() ? photo : reduced;

  // Enlarging widens an edge; steepening the log-odds there takes most of that back.
  const float steepening = std::max(0.0f, std::sqrt(zoom / 2) - 1);
  const grid::Grid<kMoments> moments = gatherMoments(map, scene.color());
  grid::Grid<2> models(moments.size());
  std::ranges::transform(moments, models.begin(),
                         [&](const Moments& sums) { return fitEdge(sums, steepening); });

  Map coarse = map.clone();
  simd::transform(coarse.data(), coarse.area(),
                  [](Floats p) { return simd::logOdds(p, kSurestLogOdds); });
  const int rows = std::min(size.height, map.height());
  Map wide({size.width, rows + kSpareRows}, 0);
  resizeRows(coarse, {size.width, rows}, writeInto(wide));
  const WideRows odds(wide.clone());
  // Away from edges the map is smooth, and its probabilities are interpolated instead.
  simd::transform(wide.data(), wide.area(), simd::sigmoid);
  const WideRows probabilities(std::move(wide));

  grid::Interpolator<2> edges(models, size);
  std::vector<float> row(size.width + kLanes);
  for (int y = 0; y < size.height; ++y) {
    const WideRows::Row smooth = probabilities.row(y, size.height);
    const WideRows::Row prior = odds.row(y, size.height);
    const std::span pixels(guide.row(y), size.width);
    float* const values = row.data();
    // A span's last vector may reach into the next span, which then writes over it.
    for (const auto& span : edges.row(y)) {
      const int end = span.end;
      if (span.left[kEffect][kStrength] == 0 && span.right[kEffect][kStrength] == 0) {
        for (int x = span.begin; x < end; x += kLanes) simd::store(values + x, smooth.at(x));
        continue;
      }
      const EdgeModel left = span.left;
      const EdgeModel right = span.right;
      const Floats settled = simd::splat(settledBeyond(left, right));
      for (int x = span.begin; x < end; x += kLanes) {
        const Floats given = prior.at(x);
        const bool areAllSettled = simd::commonBits(simd::abs(given) > settled) != 0;
        if (areAllSettled) {
          simd::store(values + x, given > Floats{} ? simd::splat(1) : Floats{});
          continue;
        }
        const Ints colors = seenAgainst(backdrop, loadPixels(pixels, x));
        simd::store(values + x,
                    addEvidence(given, colors, left, right, simd::load(edges.shares() + x)));
      }
    }
    sink(y, {values, pixels.size()});
  }
}

}  // namespace rgbd
