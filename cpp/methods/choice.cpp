#include "methods/choice.h"

#include <cmath>

#include "rgbd/error.h"

namespace rgbd {
namespace {

constexpr size_t kMostPoints = 256;
/// A point's own pixel is at least this far on its side of one half.
constexpr float kLeastMargin = 0.1f;

int pixelAt(float share, int side) {
  return std::min(side - 1, static_cast<int>(share * static_cast<float>(side)));
}

/// `value`, moved if need be to `margin` on the point's side of one half.
float obey(const Choice::Point& point, float value, float margin) {
  return point.keep ? std::max(value, 0.5f + margin) : std::min(value, 0.5f - margin);
}

void clearOutside(Choice::Bounds box, Map& map) {
  // People draw boxes a little too tight as often as too loose.
  constexpr float kSlack = 0.05f;
  const float across = kSlack * (box.right - box.left);
  const float down = kSlack * (box.bottom - box.top);
  const int left = pixelAt(std::max(0.0f, box.left - across), map.width());
  const int right = pixelAt(box.right + across, map.width());
  const int top = pixelAt(std::max(0.0f, box.top - down), map.height());
  const int bottom = pixelAt(box.bottom + down, map.height());
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) {
      if (x < left || x > right || y < top || y > bottom) map(x, y) = 0;
    }
  }
}

void dab(const Choice::Point& point, int centerX, int centerY, Map& map) {
  constexpr int kRadius = 4;
  for (int y = std::max(0, centerY - kRadius); y <= std::min(map.height() - 1, centerY + kRadius);
       ++y) {
    for (int x = std::max(0, centerX - kRadius); x <= std::min(map.width() - 1, centerX + kRadius);
         ++x) {
      const auto distance = static_cast<float>(std::hypot(x - centerX, y - centerY));
      map(x, y) = obey(point, map(x, y), std::clamp(kRadius - distance, 0.0f, 1.0f) - 0.5f);
    }
  }
}

}  // namespace

Choice toShares(const Choice& choice, Size photo) {
  const auto width = static_cast<float>(photo.width);
  const auto height = static_cast<float>(photo.height);
  const std::string advice = " the " + photo.text() + " photo. Give it in the photo's own pixels.";
  if (choice.points.size() > kMostPoints) {
    throw Error(ErrorCode::InvalidArgument,
                "Give at most " + std::to_string(kMostPoints) + " points.");
  }

  Choice shares;
  for (const auto& [x, y, keep] : choice.points) {
    const bool isOnPhoto = x >= 0 && x < width && y >= 0 && y < height;
    if (!isOnPhoto) {
      throw Error(ErrorCode::InvalidArgument,
                  "Point " + std::to_string(shares.points.size() + 1) + " lies off" + advice);
    }
    shares.points.push_back(
        {(std::floor(x) + 0.5f) / width, (std::floor(y) + 0.5f) / height, keep});
  }
  if (choice.box) {
    const Choice::Bounds box{
        std::max(choice.box->left / width, 0.0f), std::max(choice.box->top / height, 0.0f),
        std::min(choice.box->right / width, 1.0f), std::min(choice.box->bottom / height, 1.0f)};
    const bool hasArea = box.left < box.right && box.top < box.bottom;
    if (!hasArea) throw Error(ErrorCode::InvalidArgument, "The box holds nothing of" + advice);
    shares.box = box;
  }
  return shares;
}

void enforce(const Choice& choice, Map& map) {
  if (choice.box) {
    const auto [left, top, right, bottom] = *choice.box;
    const auto addsMore = [=](const Choice::Point& point) {
      return point.keep && (point.x < left || point.x > right || point.y < top || point.y > bottom);
    };
    if (std::ranges::none_of(choice.points, addsMore)) clearOutside(*choice.box, map);
  }
  for (const Choice::Point& point : choice.points) {
    const int x = pixelAt(point.x, map.width());
    const int y = pixelAt(point.y, map.height());
    if ((map(x, y) > 0.5f) != point.keep) dab(point, x, y, map);
  }
}

RowSink pinningPoints(const Choice& choice, Size size, const RowSink& sink) {
  return [points = choice.points, size, sink](int y, std::span<const float> row) {
    std::vector<float> pinned;
    for (const Choice::Point& point : points) {
      if (pixelAt(point.y, size.height) != y) continue;
      if (pinned.empty()) pinned.assign(row.begin(), row.end());
      float& value = pinned[pixelAt(point.x, size.width)];
      value = obey(point, value, kLeastMargin);
    }
    sink(y, pinned.empty() ? row : pinned);
  };
}

}  // namespace rgbd
