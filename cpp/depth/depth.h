#pragma once

#include "decode/format.h"
#include "rgbd/types.h"

namespace rgbd {

/// A map that no longer changes, and that copies of this share.
class SharedMap {
 public:
  SharedMap(Map map = {})  // NOLINT(google-explicit-constructor): it takes the map's place
      : map_(std::make_shared<Map>(std::move(map))) {}

  const Map& operator*() const { return *map_; }
  const Map* operator->() const { return map_.get(); }

 private:
  std::shared_ptr<const Map> map_;
};

/// Cheap to copy, so that the same values can be read with another near end or range.
struct Depth {
  /// The stored values, unscaled. Holes are NaN. Where low is near, a backdrop may be +Infinity.
  SharedMap values;
  Near near = Near::Low;
  bool nearGuessed = false;
  Format format;
  int bitDepth = 32;
  /// The lowest and highest value of a fixed scale, to use instead of this frame's own.
  std::optional<std::array<float, 2>> range;
};

}  // namespace rgbd
