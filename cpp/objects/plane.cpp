#include "objects/plane.h"

#include <algorithm>

namespace rgbd {

void PlaneFit::add(const PlaneFit& other) {
  for (const auto sum :
       {&PlaneFit::count_, &PlaneFit::x_, &PlaneFit::y_, &PlaneFit::w_, &PlaneFit::xx_,
        &PlaneFit::xy_, &PlaneFit::yy_, &PlaneFit::xw_, &PlaneFit::yw_, &PlaneFit::ww_}) {
    this->*sum += other.*sum;
  }
}

std::optional<Plane> PlaneFit::plane() const {
  if (count_ < 3) return std::nullopt;
  const double xx = xx_ - x_ * x_ / count_;
  const double xy = xy_ - x_ * y_ / count_;
  const double yy = yy_ - y_ * y_ / count_;
  const double xw = xw_ - x_ * w_ / count_;
  const double yw = yw_ - y_ * w_ / count_;
  const double determinant = xx * yy - xy * xy;
  if (determinant <= 1e-6 * xx * yy) return std::nullopt;
  const double perX = (xw * yy - yw * xy) / determinant;
  const double perY = (yw * xx - xw * xy) / determinant;
  return Plane{static_cast<float>(perX), static_cast<float>(perY),
               static_cast<float>((w_ - perX * x_ - perY * y_) / count_)};
}

float PlaneFit::error() const {
  const std::optional<Plane> best = plane();
  if (!best) return 0;
  const double along =
      best->perX * (xw_ - x_ * w_ / count_) + best->perY * (yw_ - y_ * w_ / count_);
  return static_cast<float>(std::sqrt(std::max(0.0, ww_ - w_ * w_ / count_ - along) / count_));
}

}  // namespace rgbd
