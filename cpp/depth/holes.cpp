#include "depth/holes.h"

#include <cmath>
#include <vector>

namespace rgbd {

void fillHoles(Map& map) {
  struct Point {
    int x, y;
  };
  const auto forNeighbors = [&](Point point, auto visit) {
    if (point.x > 0) visit(point.x - 1, point.y);
    if (point.y > 0) visit(point.x, point.y - 1);
    if (point.x + 1 < map.width()) visit(point.x + 1, point.y);
    if (point.y + 1 < map.height()) visit(point.x, point.y + 1);
  };
  const auto meanAround = [&](Point point) {
    float total = 0;
    float count = 0;
    forNeighbors(point, [&](int x, int y) {
      if (std::isnan(map(x, y))) return;
      total += map(x, y);
      ++count;
    });
    return count > 0 ? total / count : NAN;
  };

  Image<bool> queued(map.size(), false);
  std::vector<Point> ring;
  const auto enqueue = [&](int x, int y) {
    if (!std::isnan(map(x, y)) || queued(x, y) || std::isnan(meanAround({x, y}))) return;
    queued(x, y) = true;
    ring.push_back({x, y});
  };
  for (int y = 0; y < map.height(); ++y) {
    const float* row = map.row(y);
    for (int x = 0, width = map.width(); x < width; ++x) {
      if (std::isnan(row[x])) enqueue(x, y);
    }
  }

  std::vector<Point> filled;
  std::vector<float> means;
  while (!ring.empty()) {
    filled.swap(ring);
    ring.clear();
    means.resize(filled.size());
    std::ranges::transform(filled, means.begin(), meanAround);
    for (size_t i = 0; i < filled.size(); ++i) map(filled[i].x, filled[i].y) = means[i];
    for (const Point point : filled) forNeighbors(point, enqueue);
  }
}

}  // namespace rgbd
