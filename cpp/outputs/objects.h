#pragma once

#include <list>
#include <vector>

#include "outputs/map_rows.h"

namespace rgbd {

struct Box {
  int x = 0, y = 0, width = 0, height = 0;
  bool operator==(const Box&) const = default;
};

/// The pixels of row `y` from `begin` to before `end`.
struct Stretch {
  int y, begin, end;
};

struct SalientObject {
  Box box;
  /// The centroid, measured like the box: the first pixel's centre is at 0.5.
  double centerX = 0, centerY = 0;
  /// In pixels.
  double area = 0;
  /// The mean saliency.
  double score = 0;
  /// Its pixels, in no order. Empty unless they were asked for.
  std::list<Stretch> shape;
};

/// An object while its pixels are gathered.
class ObjectSums {
 public:
  ObjectSums() = default;
  /// `mass` is the sum of the stretch's saliency.
  ObjectSums(Stretch stretch, double mass, bool keepsShape);

  void absorb(ObjectSums&& other);
  /// Adds the object to the list, unless it is less than a two-thousandth of the map.
  void finish(Size map, std::vector<SalientObject>& objects) &&;

 private:
  int left_ = INT32_MAX, top_ = INT32_MAX, right_ = 0, bottom_ = 0;
  double area_ = 0, sumX_ = 0, sumY_ = 0, mass_ = 0;
  std::list<Stretch> shape_;
};

void sortByScore(std::vector<SalientObject>& objects);

/// The 8-connected parts of the map above the threshold, by falling score. Specks are left out.
std::vector<SalientObject> findObjects(const MapRows& map, float threshold = kSalient,
                                       bool keepsShapes = false);

}  // namespace rgbd
