#pragma once

#include "outputs/map_rows.h"

namespace rgbd {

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
