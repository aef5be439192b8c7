#include "outputs/cutout.h"

#include "matting/foreground.h"
#include "outputs/masks.h"
#include "outputs/objects.h"

namespace rgbd {
namespace {

using matting::kCoarseSize;

Map coarseMask(const ObjectMask& object, Size size) {
  expectWithin(object, size);
  std::vector<float> row(size.width);
  const auto rowAt = [&](int y) {
    std::ranges::fill(row, 0);
    if (const int own = y - object.top; own >= 0 && own < object.levels.height()) {
      std::transform(object.levels.row(own), object.levels.row(own + 1), &row[object.left],
                     [](uint8_t level) { return static_cast<float>(level) / 255; });
    }
    return row.data();
  };
  return MapRows(size, rowAt).resized(kCoarseSize);
}

/// What stands out and is not the chosen object.
Map othersThan(const Map& chosen, Map all) {
  for (size_t i = 0; i < all.area(); ++i) all[i] = all[i] > kSalient && chosen[i] == 0 ? 1 : 0;
  return all;
}

/// A small result needs no hair at full size, so the photo is reduced first.
Size workingSizeFor(Size photo, const Map& rough, const Framing& framing) {
  if (!framing.margin) return scaleFor(photo, framing) < 1 ? scaledSize(photo, framing) : photo;
  // The largest object is at most what is kept. Twice its scale stays sharp when resized again.
  Size kept{1, 1};
  for (const SalientObject& object : findObjects(rough)) {
    kept.width = std::max<int>(kept.width, int64_t{object.box.width} * photo.width / rough.width());
    kept.height =
        std::max<int>(kept.height, int64_t{object.box.height} * photo.height / rough.height());
  }
  const double scale = 2 * scaleFor(kept, framing);
  if (scale > 0.7) return photo;
  return fitWithin(photo, static_cast<int>(std::ceil(scale * std::max(photo.width, photo.height))));
}

}  // namespace

Photo cutOut(Picture&& picture, const Depth* depth, const MapRows& map, Network& edges,
             const CutoutOptions& options) {
  map.expectShapeOf(picture.size());
  Map rough = map.resized(kCoarseSize);
  Map others;
  if (options.object) {
    Map chosen = coarseMask(*options.object, map.size());
    others = othersThan(chosen, std::move(rough));
    rough = std::move(chosen);
  }
  const Size size = workingSizeFor(picture.size(), rough, options.framing);
  Photo photo = takePhoto(std::move(picture), size);
  matting::applyMatte(matting::findMatte(photo, depth, rough, others, edges), photo);
  return frame(std::move(photo), options.framing);
}

}  // namespace rgbd
