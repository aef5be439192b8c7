#include "objects/identity.h"

#include <cmath>

namespace rgbd {
namespace {

/// About how many of its own widths an object would have moved, with its other changes added.
double unlikeness(const SalientObject& now, const SalientObject& before) {
  const double side = std::sqrt(std::max(now.area, before.area));
  const double width = std::max<double>({side, 1.0 * now.box.width, 1.0 * before.box.width});
  const double height = std::max<double>({side, 1.0 * now.box.height, 1.0 * before.box.height});
  double sum =
      std::hypot((now.centerX - before.centerX) / width, (now.centerY - before.centerY) / height) +
      std::abs(std::log(now.area / before.area)) / 2;
  if (now.distance && before.distance && *now.distance != *before.distance) {
    sum += std::min(1.0f, 4 * std::abs(*now.distance - *before.distance) /
                              (std::abs(*now.distance) + std::abs(*before.distance)));
  }
  return sum;
}

}  // namespace

void giveIds(std::span<SalientObject> objects, std::span<const SalientObject> previous) {
  constexpr double kMostUnlike = 2;
  struct Match {
    double unlikeness;
    size_t now, before;
  };
  std::vector<Match> matches;
  int highest = 0;
  for (size_t before = 0; before < previous.size(); ++before) {
    highest = std::max(highest, previous[before].id);
    for (size_t now = 0; now < objects.size(); ++now) {
      const double cost = unlikeness(objects[now], previous[before]);
      if (cost < kMostUnlike) matches.push_back({cost, now, before});
    }
  }
  std::ranges::stable_sort(matches, {}, &Match::unlikeness);

  std::vector<bool> isTaken(previous.size());
  for (const auto& [cost, now, before] : matches) {
    if (objects[now].id != 0 || isTaken[before]) continue;
    objects[now].id = previous[before].id;
    isTaken[before] = true;
  }
  for (SalientObject& object : objects) {
    if (object.id == 0) object.id = ++highest;
  }
}

}  // namespace rgbd
