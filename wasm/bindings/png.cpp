#include "outputs/png.h"

#include "base/values.h"
#include "bridge.h"
#include "outputs/masks.h"

namespace rgbd::js {
namespace {

Uint8Array pixelsToPng(const Pixels& pixels) {
  const val data = pixels["data"];
  const auto readRow = [&](int y, std::span<uint8_t> row) { copyIn(data, row, y * row.size()); };
  return copyOut<Uint8Array>(encodePng(sizeOf(pixels), PngColor::Rgba, readRow));
}

Uint8Array mapToPng(const Saliency& map) {
  const val data = map["data"];
  std::vector<float> values(sizeOf(map).width);
  const auto readRow = [&](int y, std::span<uint8_t> row) {
    copyIn(data, std::span(values), y * row.size());
    toGrayLevels(values, row);
  };
  return copyOut<Uint8Array>(encodePng(sizeOf(map), PngColor::Gray, readRow));
}

/// Takes the result of `objects` with masks.
Uint8Array labelsToPng(const val& objects, int width, int height) {
  std::vector<ObjectMask> masks;
  for (const val& object : objects) masks.push_back(toObjectMask(object));
  return copyOut<Uint8Array>(encodeLabelPicture(masks, {width, height}));
}

}  // namespace

EMSCRIPTEN_BINDINGS(png) {
  emscripten::function("pixelsToPng", &pixelsToPng);
  emscripten::function("mapToPng", &mapToPng);
  emscripten::function("labelsToPng", &labelsToPng);
}

}  // namespace rgbd::js
