// Fischler and Bolles, "Random Sample Consensus" (1981), then least squares.
#include "objects/support.h"

#include <random>

#include "base/boxes.h"

namespace rgbd {
namespace {

/// One list for each coordinate, so that counting is vectorised.
struct Points {
  std::vector<float> x, y, inverse;

  size_t size() const { return x.size(); }
  float offset(size_t i, const Plane& plane) const { return inverse[i] - plane.at(x[i], y[i]); }
};

/// About a thousand cells in and around the box of what is salient.
Points sampleAround(const Surface& surface, const Cells& salient) {
  const Box box = boxAround(salient, [](uint8_t cell) { return cell != 0; });
  if (box.width == 0) return {};
  const auto [width, height] = salient.size();
  const int margin = std::max(width, height) / 8;
  const int left = std::max(0, box.x - margin);
  const int top = std::max(0, box.y - margin);
  const int right = std::min(width, box.x + box.width + margin);
  const int bottom = std::min(height, box.y + box.height + margin);

  Points samples;
  const int stride = 1 + static_cast<int>(std::sqrt((right - left) * (bottom - top) / 1200.0));
  for (int y = top; y < bottom; y += stride) {
    for (int x = left; x < right; x += stride) {
      if (std::isnan(surface.inverse(x, y))) continue;
      samples.x.push_back(static_cast<float>(x));
      samples.y.push_back(static_cast<float>(y));
      samples.inverse.push_back(surface.inverse(x, y));
    }
  }
  return samples;
}

/// What lies behind a plane counts against it, or the face of a large box would win.
int votesFor(const Plane& plane, const Points& samples, float tolerance) {
  int within = 0;
  int behind = 0;
  for (size_t i = 0; i < samples.size(); ++i) {
    const float offset = samples.offset(i, plane);
    within += std::abs(offset) <= tolerance ? 1 : 0;
    behind += offset < -2 * tolerance ? 1 : 0;
  }
  return within - behind / 3;
}

Plane drawBestPlane(const Points& samples, float tolerance) {
  constexpr int kDraws = 150;
  std::minstd_rand random;  // NOLINT(cert-msc*): the same depth must give the same objects
  Plane best;
  int mostVotes = 0;
  for (int draw = 0; draw < kDraws && mostVotes < std::ssize(samples) * 6 / 10; ++draw) {
    PlaneFit fit;
    for (int corner = 0; corner < 3; ++corner) {
      const size_t i = random() % samples.size();
      fit.add(samples.x[i], samples.y[i], samples.inverse[i]);
    }
    const Plane plane = fit.plane().value_or(best);
    if (const int votes = votesFor(plane, samples, tolerance); votes > mostVotes) {
      best = plane;
      mostVotes = votes;
    }
  }
  return best;
}

}  // namespace

Map Support::levelsOf(const Surface& surface) const {
  constexpr float kLeastHeight = 0.003f;
  const float scale = 1 / (kLeastHeight / clearance + 2 * roughness);
  Map levels(surface.size());
  for (int y = 0; y < levels.height(); ++y) {
    for (int x = 0; x < levels.width(); ++x) {
      levels(x, y) = (surface.inverse(x, y) - plane.at(x, y)) * scale;
    }
  }
  return levels;
}

std::optional<Support> findSupport(const Surface& surface, const Cells& salient) {
  const Points samples = sampleAround(surface, salient);
  if (samples.size() < 50) return std::nullopt;
  const float tolerance = 0.004f + 2 * surface.noise;
  Plane plane = drawBestPlane(samples, tolerance);
  PlaneFit fit;
  for (int round = 0; round < 3; ++round) {
    fit = {};
    for (size_t i = 0; i < samples.size(); ++i) {
      if (std::abs(samples.offset(i, plane)) > tolerance) continue;
      fit.add(samples.x[i], samples.y[i], samples.inverse[i]);
    }
    plane = fit.plane().value_or(plane);
  }
  if (votesFor(plane, samples, tolerance) < std::ssize(samples) / 5) return std::nullopt;

  const auto [width, height] = surface.size();
  const float atCenter = plane.at(static_cast<float>(width) / 2, static_cast<float>(height) / 2);
  const float focal = surface.focalLength;
  return Support{plane, 1 / std::hypot(plane.perX * focal, plane.perY * focal, atCenter),
                 fit.error()};
}

}  // namespace rgbd
