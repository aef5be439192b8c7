// Kroeger, Timofte, Dai and Van Gool, "Fast Optical Flow using Dense Inverse Search" (2016),
// without its variational step.
#include "video/flow.h"

#include <array>
#include <vector>

#include "base/resize.h"
#include "base/simd.h"

namespace rgbd {
namespace {

using simd::Floats;

constexpr int kSide = 8;
constexpr int kStride = 4;
constexpr int kVectorsInRow = kSide / simd::kLanes;
/// How far off the frame a patch may look.
constexpr int kMargin = 8;

using Block = std::array<Floats, size_t{kSide} * kVectorsInRow>;

struct Shift {
  float x = 0, y = 0;
};

Map pad(const Map& frame) {
  Map padded({frame.width() + 2 * kMargin, frame.height() + 2 * kMargin});
  for (int y = 0; y < padded.height(); ++y) {
    const float* row = frame.row(std::clamp(y - kMargin, 0, frame.height() - 1));
    float* out = std::fill_n(padded.row(y), kMargin, row[0]);
    std::fill_n(std::copy_n(row, frame.width(), out), kMargin, row[frame.width() - 1]);
  }
  return padded;
}

/// Calls `visit` with each vector's index in a Block, and its offset in a map of this width.
template <class Visitor>
void forEachVector(int width, Visitor visit) {
  for (int row = 0; row < kSide; ++row) {
    for (int part = 0; part < kVectorsInRow; ++part) {
      visit(row * kVectorsInRow + part, row * width + part * simd::kLanes);
    }
  }
}

float dot(const Block& a, const Block& b) {
  Floats sum{};
  for (size_t i = 0; i < a.size(); ++i) sum += a[i] * b[i];
  return simd::sum(sum);
}

/// Taking most of the mean out lets the light change, but still tells plain areas apart.
void center(Block& block) {
  Floats sum{};
  for (const Floats values : block) sum += values;
  constexpr float kShare = 0.8f;
  const float mean = kShare * simd::sum(sum) / (kSide * kSide);
  for (Floats& values : block) values -= mean;
}

/// A square of the present frame, in search of its place in the one before. Both are padded.
class Patch {
 public:
  Patch(const Map& now, const Map& before, int x, int y)
      : before_(before), x_(x + kMargin), y_(y + kMargin) {
    const float* corner = &now(x_, y_);
    const int width = now.width();
    forEachVector(width, [&](int i, int offset) {
      const float* at = corner + offset;
      levels_[i] = simd::load(at);
      slopeX_[i] = (simd::load(at + 1) - simd::load(at - 1)) * 0.5f;
      slopeY_[i] = (simd::load(at + width) - simd::load(at - width)) * 0.5f;
    });
    center(slopeX_);
    center(slopeY_);
  }

  /// Takes the shift if it fits better than the best so far.
  bool attempt(Shift shift) {
    // Among equals, as on a plain wall, the least motion wins.
    constexpr float kCostOfMotion = 8;
    Block errors = errorsAt(shift);
    center(errors);
    const float cost =
        dot(errors, errors) + kCostOfMotion * (std::abs(shift.x) + std::abs(shift.y));
    if (cost >= cost_) return false;
    cost_ = cost;
    shift_ = shift;
    errors_ = errors;
    return true;
  }

  /// Gauss–Newton steps, for as long as they help.
  void descend() {
    constexpr int kSteps = 2;
    constexpr float kDamping = 30;
    const float xx = dot(slopeX_, slopeX_) + kDamping;
    const float yy = dot(slopeY_, slopeY_) + kDamping;
    const float xy = dot(slopeX_, slopeY_);
    const float determinant = xx * yy - xy * xy;
    for (int step = 0; step < kSteps; ++step) {
      const float alongX = dot(slopeX_, errors_);
      const float alongY = dot(slopeY_, errors_);
      const Shift move{(xy * alongY - yy * alongX) / determinant,
                       (xy * alongX - xx * alongY) / determinant};
      if (!(std::abs(move.x) + std::abs(move.y) > 0.03f)) return;
      if (!attempt({shift_.x + move.x, shift_.y + move.y})) return;
    }
  }

  Shift shift() const { return shift_; }

  Block errorsAt(Shift shift) const {
    const float x = std::clamp<float>(x_ + shift.x, 0, before_.width() - kSide - 1);
    const float y = std::clamp<float>(y_ + shift.y, 0, before_.height() - kSide - 1);
    const auto [left, top] = std::pair(static_cast<int>(x), static_cast<int>(y));
    const float* corner = &before_(left, top);
    const int width = before_.width();
    const auto across = [share = x - left](const float* at) {
      return simd::load(at) + (simd::load(at + 1) - simd::load(at)) * share;
    };
    Block errors;
    forEachVector(width, [&, share = y - top](int i, int offset) {
      const Floats upper = across(corner + offset);
      errors[i] = upper + (across(corner + offset + width) - upper) * share - levels_[i];
    });
    return errors;
  }

 private:
  const Map& before_;
  int x_, y_;
  Block levels_, slopeX_, slopeY_, errors_;
  Shift shift_;
  float cost_ = INFINITY;
};

/// Each pixel's mean of the shifts of its patches, by how well each explains that pixel.
class Votes {
 public:
  explicit Votes(Size size) : flow_{Map(size, 0), Map(size, 0)}, weights_(size, 0) {}

  void add(const Patch& patch, int x, int y) {
    const Block errors = patch.errorsAt(patch.shift());
    forEachVector(weights_.width(), [&](int i, int offset) {
      constexpr float kGrain = 3;
      const Floats weight = 1.0f / (errors[i] * errors[i] + kGrain * kGrain);
      const auto addTo = [&](Map& sums, float value) {
        float* at = &sums(x, y) + offset;
        simd::store(at, simd::load(at) + weight * value);
      };
      addTo(weights_, 1);
      addTo(flow_.x, patch.shift().x);
      addTo(flow_.y, patch.shift().y);
    });
  }

  Flow finish() && {
    for (Map* sums : {&flow_.x, &flow_.y}) {
      std::ranges::transform(*sums, weights_, sums->begin(), std::divides{});
    }
    return std::move(flow_);
  }

 private:
  Flow flow_;
  Map weights_;
};

void searchWidely(Patch& patch) {
  constexpr int kReach = 4;
  for (int y = -kReach; y <= kReach; ++y) {
    for (int x = -kReach; x <= kReach; ++x) patch.attempt({1.0f * x, 1.0f * y});
  }
}

/// Tries what the flow at half the size says of the patch's middle and corners.
void searchFrom(const Flow& coarse, Patch& patch, int left, int top) {
  constexpr int kLast = kSide - 1;
  constexpr std::pair<int, int> kPlaces[] = {
      {kSide / 2, kSide / 2}, {0, 0}, {kLast, 0}, {0, kLast}, {kLast, kLast}};
  for (const auto& [dx, dy] : kPlaces) {
    const int x = std::min((left + dx) / 2, coarse.x.width() - 1);
    const int y = std::min((top + dy) / 2, coarse.x.height() - 1);
    const Shift shift{2 * coarse.x(x, y), 2 * coarse.y(x, y)};
    const float novelty = std::abs(shift.x - patch.shift().x) + std::abs(shift.y - patch.shift().y);
    if (novelty > 0.5f) patch.attempt(shift);
  }
}

}  // namespace

Flow findFlow(const Map& now, const Map& before) {
  const auto [width, height] = now.size();
  const Size half{width / 2, height / 2};
  const bool isCoarsest = std::min(half.width, half.height) < kSide + kStride;
  const Flow coarse = isCoarsest ? Flow{} : findFlow(resize(now, half), resize(before, half));

  const Map paddedNow = pad(now);
  const Map paddedBefore = pad(before);
  Votes votes(now.size());
  std::vector<Shift> found((width + kStride - 1) / kStride - 1);
  for (int row = 0; row + kStride < height; row += kStride) {
    for (int column = 0; column < std::ssize(found); ++column) {
      const int x = std::min(column * kStride, width - kSide);
      const int y = std::min(row, height - kSide);
      Patch patch(paddedNow, paddedBefore, x, y);
      patch.attempt({});
      if (isCoarsest) {
        searchWidely(patch);
      } else {
        searchFrom(coarse, patch, x, y);
      }
      if (row > 0) patch.attempt(found[column]);
      if (column > 0) patch.attempt(found[column - 1]);
      patch.descend();
      found[column] = patch.shift();
      votes.add(patch, x, y);
    }
  }
  return std::move(votes).finish();
}

}  // namespace rgbd
