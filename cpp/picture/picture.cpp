#include "picture/picture.h"

#include "regions/slic.h"

namespace rgbd {

Picture::Picture(UprightPhoto photo, std::optional<Depth> depth)
    : Picture(std::make_shared<UprightPhoto>(std::move(photo)), std::move(depth)) {}

Picture::Picture(std::shared_ptr<UprightPhoto> photo, std::optional<Depth> depth)
    : photo_(std::move(photo)), depth_(std::move(depth)) {}

Picture::Picture(const Scene& scene) : Picture(UprightPhoto{scene.color().clone()}) {
  if (scene.hasDepth()) depth_ = Depth{scene.nearness().clone(), Near::High};
  scene_.emplace(scene.color().clone(), Nearness{scene.nearness().clone(), scene.relief()});
}

const Scene& Picture::scene() const {
  if (!scene_) scene_.emplace(photo(), depth());
  return *scene_;
}

const Scene& Picture::scene(Size size) const {
  if (!otherScene_ || otherScene_->size() != size) otherScene_.emplace(photo(), depth(), size);
  return *otherScene_;
}

const Regions& Picture::fineRegions() const {
  if (!fineRegions_) fineRegions_ = slic(scene(), kFineRegions);
  return *fineRegions_;
}

Picture Picture::withDepth(std::optional<Depth> depth) const {
  Picture picture(photo_, std::move(depth));
  picture.photoMemo_ = photoMemo_;
  return picture;
}

const Picture& Picture::withoutDepth() const {
  if (!depth_) return *this;
  if (!withoutDepth_) withoutDepth_ = std::make_unique<Picture>(withDepth({}));
  return *withoutDepth_;
}

Photo Picture::intoPhoto() && {
  return photo_.use_count() == 1 ? std::move(photo_->pixels) : photo().clone();
}

}  // namespace rgbd
