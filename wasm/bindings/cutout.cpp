#include "outputs/cutout.h"

#include "bridge.h"
#include "outputs/blur.h"

namespace rgbd::js {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(Finish)

Framing toFraming(const Finish& finish) {
  Framing framing{.longerSide = finish["maxSize"].as<int>()};
  if (const val margin = finish["margin"]; !margin.isUndefined())
    framing.margin = margin.as<double>();
  if (const val size = finish["size"]; !size.isUndefined()) framing.size = sizeOf(size);
  if (const val color = finish["background"]; !color.isUndefined()) {
    const auto channel = [rgb = color.as<int>()](int at) {
      return static_cast<uint8_t>(rgb >> at);
    };
    framing.background = Rgba{channel(16), channel(8), channel(0), 255};
  }
  return framing;
}

/// These two use up the photo of `canvas`. `picture` may be the same, or share that photo.
Pixels cutout(Picture& canvas, const Picture& picture, const Saliency& map, Network& edges,
              const Finish& finish) {
  CutoutOptions options{.framing = toFraming(finish)};
  if (const val object = finish["object"]; !object.isUndefined())
    options.object = toObjectMask(object);
  return fromPhoto(cutOut(std::move(canvas), picture.depth(), rowsOf(map), edges, options));
}

Pixels blur(Picture& canvas, const Picture& picture, const Saliency& map, float strength,
            int maxSize) {
  const Size size = fitWithin(picture.size(), maxSize);
  return fromPhoto(blurBackground(std::move(canvas), picture.scene(), rowsOf(map), size, strength));
}

}  // namespace

EMSCRIPTEN_BINDINGS(cutout) {
  using namespace emscripten;
  register_type<Finish>(
      "{ object: object | undefined; size: object | undefined; background: number | undefined; "
      "margin: number | undefined; maxSize: number }");
  function("cutout", &cutout);
  function("blur", &blur);
}

}  // namespace rgbd::js
