#pragma once

#include "base/resize.h"
#include "rgbd/types.h"

namespace rgbd {

/// Anyone's saliency map, read by rows, so that a large one can stay where it is.
class MapRows {
 public:
  MapRows(Size size, RowSource source) : size_(size), source_(std::move(source)) {}

  /// The map must outlive this.
  MapRows(const Map& map)  // NOLINT(google-explicit-constructor): a view, like std::span
      : MapRows(map.size(), [&map](int y) { return map.row(y); }) {}

  Size size() const { return size_; }

  /// Good until the next call. Throws InvalidArgument for a value that is not from 0 to 1.
  std::span<const float> row(int y) const;

  Map resized(Size size) const;

  /// Throws SizeMismatch unless the map has the photo's shape, at any scale.
  void expectShapeOf(Size photo) const;

 private:
  Size size_;
  RowSource source_;
};

}  // namespace rgbd
