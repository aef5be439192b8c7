// Connected components by runs and union-find. Only the parts that reach the current row are
// held, so without shapes memory depends on the map's width alone.
#include "outputs/objects.h"

#include <tuple>

#include "base/disjoint_sets.h"

namespace rgbd {
namespace {

/// A stretch of one row above the threshold, and the sums of the part that it is the root of.
struct Run {
  int begin, end;

  ObjectSums sums;
};

void appendRuns(std::span<const float> row, int y, float threshold, bool keepsShapes,
                std::vector<Run>& runs) {
  const int width = static_cast<int>(row.size());
  for (int x = 0; x < width; ++x) {
    if (row[x] <= threshold) continue;
    const int begin = x;
    double mass = 0;
    for (; x < width && row[x] > threshold; ++x) mass += row[x];
    runs.push_back({begin, x, {{y, begin, x}, mass, keepsShapes}});
  }
}

void absorb(Run& kept, Run& other) { kept.sums.absorb(std::move(other.sums)); }

}  // namespace

ObjectSums::ObjectSums(Stretch stretch, double mass, bool keepsShape)
    : left_(stretch.begin),
      top_(stretch.y),
      right_(stretch.end),
      bottom_(stretch.y + 1),
      area_(right_ - left_),
      sumX_(area_ * (left_ + right_) / 2),
      sumY_(area_ * (top_ + 0.5)),
      mass_(mass) {
  if (keepsShape) shape_.push_back(stretch);
}

void ObjectSums::absorb(ObjectSums&& other) {
  left_ = std::min(left_, other.left_);
  top_ = std::min(top_, other.top_);
  right_ = std::max(right_, other.right_);
  bottom_ = std::max(bottom_, other.bottom_);
  area_ += other.area_;
  sumX_ += other.sumX_;
  sumY_ += other.sumY_;
  mass_ += other.mass_;
  shape_.splice(shape_.end(), other.shape_);
}

void ObjectSums::finish(Size map, std::vector<SalientObject>& objects) && {
  constexpr double kLeastShare = 0.0005;
  if (area_ < kLeastShare * static_cast<double>(map.area())) return;
  objects.push_back({{left_, top_, right_ - left_, bottom_ - top_},
                     sumX_ / area_,
                     sumY_ / area_,
                     area_,
                     std::min(mass_ / area_, 1.0),
                     std::move(shape_)});
}

void sortByScore(std::vector<SalientObject>& objects) {
  std::ranges::stable_sort(objects, std::greater{}, [](const SalientObject& object) {
    return std::tuple(object.score, object.area);
  });
}

std::vector<SalientObject> findObjects(const MapRows& map, float threshold, bool keepsShapes) {
  std::vector<SalientObject> objects;
  std::vector<Run> runs;
  DisjointSets parts;
  // An empty row after the last ends the parts that reach the bottom.
  for (int y = 0; y <= map.size().height; ++y) {
    const int above = static_cast<int>(runs.size());
    if (y < map.size().height) appendRuns(map.row(y), y, threshold, keepsShapes, runs);
    for (int run = above; run < std::ssize(runs); ++run) parts.add();
    joinTouchingRuns(runs, 0, above, parts, absorb);
    // A part that goes on has its root in the new row, so a root above is a whole object.
    for (int run = 0; run < above; ++run) {
      if (parts.rootOf(run) == run) std::move(runs[run].sums).finish(map.size(), objects);
    }
    runs.erase(runs.begin(), runs.begin() + above);
    parts.dropFirst(above);
  }
  sortByScore(objects);
  return objects;
}

}  // namespace rgbd
