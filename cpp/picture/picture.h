#pragma once

#include "depth/fit.h"
#include "picture/memo.h"
#include "regions/regions.h"

namespace rgbd {

/// An open photo with its depth. What is costly to derive from them is made on first use and kept,
/// so one Picture must not be used by two threads at once. `openPicture` makes one from files.
class Picture {
 public:
  /// Takes both as they are: `depth` must show the photo's view.
  explicit Picture(UprightPhoto photo, std::optional<Depth> depth = {});

  /// A picture that is no more than this scene, as in training.
  explicit Picture(const Scene& scene);

  Size size() const { return photo().size(); }
  const Photo& photo() const { return photo_->pixels; }
  const UprightPhoto& upright() const { return *photo_; }
  /// Null if there is none.
  const Depth* depth() const { return depth_ ? &*depth_ : nullptr; }

  const Scene& scene() const;
  /// The scene's 1,024 regions.
  const Regions& fineRegions() const;
  /// The scene at another size than the usual. It lasts until a third size is asked for.
  const Scene& scene(Size size) const;

  /// For what is computed from the photo and its depth.
  Memo& memo() const { return memo_; }
  /// For what is computed from the photo alone, and so holds with any depth.
  Memo& photoMemo() const { return *photoMemo_; }

  /// The same photo, not copied, with other depth.
  Picture withDepth(std::optional<Depth> depth) const;
  /// The photo alone. It is kept too, with what it derives.
  const Picture& withoutDepth() const;

  /// The photo, to draw on. It is copied only if another Picture shares it.
  Photo intoPhoto() &&;

 private:
  Picture(std::shared_ptr<UprightPhoto> photo, std::optional<Depth> depth);

  std::shared_ptr<UprightPhoto> photo_;
  std::optional<Depth> depth_;
  mutable std::optional<Scene> scene_;
  mutable std::optional<Scene> otherScene_;
  mutable Memo memo_;
  std::shared_ptr<Memo> photoMemo_ = std::make_shared<Memo>();
  mutable std::optional<Regions> fineRegions_;
  mutable std::unique_ptr<Picture> withoutDepth_;
};

}  // namespace rgbd
