#pragma once

#include <cmath>
#include <optional>

namespace rgbd {

/// A plane in space, as the inverse distance that it has at each cell.
struct Plane {
  float perX = 0, perY = 0, atOrigin = 0;

  float at(float x, float y) const { return perX * x + perY * y + atOrigin; }
};

/// The least-squares plane of some cells.
class PlaneFit {
 public:
  void add(double x, double y, double inverse);
  void add(const PlaneFit& other);

  /// Empty if the cells lie on one line.
  std::optional<Plane> plane() const;
  /// The root mean square of the cells' offsets from their plane.
  float error() const;

 private:
  double count_ = 0, x_ = 0, y_ = 0, w_ = 0, xx_ = 0, xy_ = 0, yy_ = 0, xw_ = 0, yw_ = 0, ww_ = 0;
};

inline void PlaneFit::add(double x, double y, double inverse) {
  count_ += 1;
  x_ += x;
  y_ += y;
  w_ += inverse;
  xx_ += x * x;
  xy_ += x * y;
  yy_ += y * y;
  xw_ += x * inverse;
  yw_ += y * inverse;
  ww_ += inverse * inverse;
}

}  // namespace rgbd
