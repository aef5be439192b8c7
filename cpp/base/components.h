// Connected parts of a small grid, by flooding.
#pragma once

#include <vector>

#include "rgbd/image.h"

namespace rgbd {

/// A number for each cell.
using Labels = Image<int32_t>;
using Cells = Image<uint8_t>;

/// Calls `visit` with the index of each cell that shares a side, or also a corner, with `cell`.
template <bool kCorners = false, class Visitor>
void forEachNeighbor(Size size, int cell, Visitor visit) {
  const int y = cell / size.width;
  const int x = cell - y * size.width;
  const bool hasLeft = x > 0;
  const bool hasRight = x + 1 < size.width;
  if (hasLeft) visit(cell - 1);
  if (hasRight) visit(cell + 1);
  const auto visitRow = [&](int middle) {
    visit(middle);
    if (kCorners && hasLeft) visit(middle - 1);
    if (kCorners && hasRight) visit(middle + 1);
  };
  if (y > 0) visitRow(cell - size.width);
  if (y + 1 < size.height) visitRow(cell + size.width);
}

/// Calls `visit` with the cells of each connected part of `chosen`.
template <bool kCorners = false, class Visitor>
void forEachComponent(Cells chosen, Visitor visit) {
  std::vector<int> cells;
  const auto take = [&](int cell) {
    if (chosen[cell] == 0) return;
    chosen[cell] = 0;
    cells.push_back(cell);
  };
  for (int first = 0; first < static_cast<int>(chosen.area()); ++first) {
    if (chosen[first] == 0) continue;
    cells.clear();
    take(first);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile
    for (size_t next = 0; next < cells.size(); ++next) {
      forEachNeighbor<kCorners>(chosen.size(), cells[next], take);
    }
    visit(std::span<const int>(cells));
  }
}

}  // namespace rgbd
