// What wasm/src is to the package: it checks a caller's arguments, which the insides trust.
#include "rgbd/saliency.h"

#include <cmath>

#include "base/values.h"
#include "decode/decode.h"
#include "metrics/mask.h"
#include "metrics/score.h"
#include "objects/list.h"
#include "outputs/blur.h"
#include "outputs/crop.h"
#include "outputs/cutout.h"
#include "outputs/masks.h"
#include "outputs/phosphenes.h"
#include "outputs/png.h"
#include "outputs/refine.h"
#include "picture/open.h"
#include "pipeline/detect.h"

namespace rgbd {
namespace {

void demand(bool condition, const std::string& message) {
  if (!condition) throw Error(ErrorCode::InvalidArgument, message);
}

Size checked(Size size, const std::string& name) {
  demand(size.width > 0 && size.height > 0, "The " + name + " has no pixels.");
  return InputName{name}.checkSize(size.width, size.height);
}

template <class Pixel>
void checkPixels(const Image<Pixel>& image, const std::string& name) {
  // One that has been moved from still has its size.
  checked(image.empty() ? Size{} : image.size(), name);
}

MapRows rowsOf(const Map& map) {
  checkPixels(map, "saliency map");
  return map;
}

OpenOptions toOptions(const DepthHints& hints) {
  const auto [low, high] = hints.range.value_or(std::array{0.0f, 1.0f});
  demand(low < high && std::isfinite(high - low),
         "The range must be two numbers, the lower first.");
  return {hints};
}

void check(const CutoutOptions& options) {
  const double margin = options.framing.margin.value_or(0);
  demand(margin >= 0 && margin <= 1, "The margin must be from 0 to 1.");
  demand(options.framing.longerSide > 0, "longerSide must be above 0.");
  if (options.framing.size) checked(*options.framing.size, "size");
  if (options.object) checkPixels(options.object->levels, "object's mask");
}

std::vector<SalientObject> checkAndList(const Map& map, const Depth* depth,
                                        const ObjectOptions& options) {
  demand(options.threshold >= 0 && options.threshold < 1,
         "The threshold must be at least 0 and below 1.");
  if (const std::optional<Camera>& camera = options.camera) {
    demand(depth != nullptr, "A camera needs depth. Give a picture that has it.");
    demand(camera->fx > 0 && camera->fy > 0, "The camera's fx and fy must be above 0.");
    checked(camera->size, "camera's photo");
  }
  return listObjects(rowsOf(map), depth, options);
}

/// The outputs draw on a photo. This one shares the picture's, so they draw on a copy.
Picture canvasOf(const Picture& picture) { return picture.withDepth({}); }

}  // namespace

std::shared_ptr<const Picture> open(Bytes photo, std::optional<Bytes> depth,
                                    const DepthHints& hints) {
  return std::make_shared<Picture>(openPicture(photo, depth, toOptions(hints)));
}

std::shared_ptr<const Picture> open(Photo photo, Map depth, const DepthHints& hints) {
  const Format inMemory{"array", Placement::Memory};
  checkPixels(photo, "photo");
  std::optional<Raster> values;
  if (!depth.empty()) {
    checkPixels(depth, "depth map");
    values = makeRaster(std::move(depth), 1);
    values->name = {"depth map"};
    values->format = inMemory;
  }
  return std::make_shared<Picture>(
      openPicture({std::move(photo), {"photo"}, inMemory}, std::move(values), toOptions(hints)));
}

const Photo& photoOf(const Picture& picture) { return picture.photo(); }

std::shared_ptr<Network> loadNetwork(Bytes file) { return std::make_shared<Network>(file); }

std::string_view methodOf(const Network& network) { return network.method(); }

Detection detect(const Picture& picture, std::string_view method, const DetectOptions& options,
                 const Detection* previous) {
  const Previous before{previous != nullptr ? previous->state.get() : nullptr,
                        picture.depth() != nullptr && !picture.depth()->nearGuessed};
  Map map(picture.size());
  auto [confidence, state] =
      detect(findMethod(method), picture, options, map.size(), writeInto(map), before);
  return {std::move(map), confidence, std::make_shared<FrameState>(std::move(state))};
}

std::vector<SalientObject> objects(const Map& map, const ObjectOptions& options) {
  return checkAndList(map, nullptr, options);
}

std::vector<SalientObject> objects(const Map& map, const Picture& picture,
                                   const ObjectOptions& options) {
  return checkAndList(map, picture.depth(), options);
}

ObjectMask maskOf(const SalientObject& object) {
  demand(!object.shape.empty(), "The object has no shape. List the objects with keepsShapes.");
  return {object.id, object.box.x, object.box.y, drawMask(object)};
}

Box crop(const Map& map, Size shape, std::optional<Focus> focus) {
  checked(shape, "shape");
  return chooseCrop(rowsOf(map), static_cast<double>(shape.width) / shape.height, focus);
}

Photo thumbnail(const Picture& picture, const Map& map, Size size, std::optional<Focus> focus) {
  return makeThumbnail(picture.photo(), rowsOf(map), checked(size, "size"), focus);
}

Photo cutout(const Picture& picture, const Map& map, Network& edges, const CutoutOptions& options) {
  check(options);
  return cutOut(canvasOf(picture), picture.depth(), rowsOf(map), edges, options);
}

Photo blur(const Picture& picture, const Map& map, float strength) {
  demand(strength >= 0 && strength <= 4, "The strength must be from 0 to 4.");
  return blurBackground(canvasOf(picture), picture.scene(), rowsOf(map), picture.size(), strength);
}

Photo phosphenes(const Picture& picture, const Map& map, Size electrodes) {
  Photo photo = picture.photo().clone();
  drawPhosphenes(photo, rowsOf(map), checked(electrodes, "grid"));
  return photo;
}

Map refine(const Map& map, const Picture& picture) {
  Map refined(map.size());
  refine(rowsOf(map), picture, writeInto(refined));
  return refined;
}

Scores evaluate(const Map& map, Bytes mask) {
  checkPixels(map, "saliency map");
  return metrics::score(metrics::toLevels(map), metrics::toMask(decodeRaster({mask, {"mask"}})));
}

std::vector<uint8_t> toPng(const Photo& photo) {
  checkPixels(photo, "photo");
  return encodePng(photo.size(), PngColor::Rgba, [&](int y, std::span<uint8_t> row) {
    std::memcpy(row.data(), photo.row(y), row.size());
  });
}

std::vector<uint8_t> toPng(const Map& map) {
  checkPixels(map, "saliency map");
  return encodePng(map.size(), PngColor::Gray, [&](int y, std::span<uint8_t> row) {
    toGrayLevels({map.row(y), row.size()}, row);
  });
}

}  // namespace rgbd
