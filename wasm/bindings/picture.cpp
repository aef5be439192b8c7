#include "bridge.h"
#include "picture/open.h"
#include "scene/nearness.h"
#include "state.h"

namespace rgbd::js {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(Hints)
EMSCRIPTEN_DECLARE_VAL_TYPE(Opening)
EMSCRIPTEN_DECLARE_VAL_TYPE(DepthFacts)

DepthHints toHints(const Hints& given) {
  DepthHints hints;
  if (const val near = given["near"]; !near.isUndefined()) {
    hints.near = toNear(near);
  }
  if (const val holes = given["holes"]; !holes.isUndefined()) {
    hints.holes = emscripten::convertJSArrayToNumberVector<float>(holes);
  }
  if (const val range = given["range"]; !range.isUndefined()) {
    hints.range = {range[0].as<float>(), range[1].as<float>()};
  }
  return hints;
}

Picture open(Raster& photo, Raster* depth, const Hints& hints, const Opening& opening) {
  OpenOptions options{toHints(hints), opening["isColorOnly"].isTrue(),
                      opening["isPhotoOnly"].isTrue()};
  if (const val shape = opening["shape"]; !shape.isUndefined()) options.shape = sizeOf(shape);
  options.isDepthOptional = opening["isDepthOptional"].isTrue();
  std::optional<Raster> values;
  if (depth != nullptr) values = std::move(*depth);
  return openPicture(std::move(photo), std::move(values), options);
}

Picture withDepth(const Picture& picture, Raster& depth, const Hints& hints) {
  return picture.withDepth(openDepth(std::move(depth), toHints(hints), &picture.upright()));
}

DepthFacts describeDepth(const Depth& depth) {
  val facts = val::object();
  facts.set("width", depth.values->width());
  facts.set("height", depth.values->height());
  facts.set("near", fromNear(depth.near));
  facts.set("nearGuessed", depth.nearGuessed);
  facts.set("format", depth.format.text());
  facts.set("bitDepth", depth.bitDepth);
  return DepthFacts(facts);
}

/// Embind calls no method on a pointer to const.
template <class Object>
Object* lend(const Object* object) {
  return const_cast<Object*>(object);
}

}  // namespace

EMSCRIPTEN_BINDINGS(picture) {
  using namespace emscripten;
  register_type<Hints>("{ near?: 'low' | 'high'; holes?: number[]; range?: [number, number] }");
  register_type<Opening>(
      "{ isColorOnly?: boolean; isPhotoOnly?: boolean; shape?: { width: number; height: number }; "
      "isDepthOptional?: boolean }");
  register_type<DepthFacts>(
      "{ width: number; height: number; near: 'low' | 'high'; nearGuessed: boolean; "
      "format: string; bitDepth: number }");

  const return_value_policy::take_ownership owned;
  // These point into their picture, and are not to be deleted.
  const return_value_policy::reference borrowed;
  class_<Depth>("Depth")
      .function(
          "values", +[](const Depth& depth) { return fromMap(*depth.values); })
      .function(
          "draw", +[](const Depth& depth) { return fromMap(drawDepth(depth)); })
      .function("toRaster", &toRaster, owned)
      .function("describe", &describeDepth);
  class_<Picture>("Picture")
      .property(
          "width", +[](const Picture& picture) { return picture.size().width; })
      .property(
          "height", +[](const Picture& picture) { return picture.size().height; })
      .function(
          "pixels", +[](const Picture& picture) { return fromPhoto(picture.photo()); })
      .function(
          "depth", +[](const Picture& picture) { return lend(picture.depth()); }, borrowed)
      .function(
          "withoutDepth", +[](const Picture& picture) { return lend(&picture.withoutDepth()); },
          borrowed)
      .function(
          "sharePhoto", +[](const Picture& picture) { return picture.withDepth({}); }, owned)
      .function("withDepth", &withDepth, owned);

  // These, and `withDepth`, use their rasters up.
  function("openPicture", &open, owned, allow_raw_pointers());
  function(
      "openDepth",
      +[](Raster& depth, const Hints& hints) {
        return openDepth(std::move(depth), toHints(hints));
      },
      owned);
  function(
      "openDepthFor",
      +[](Raster& depth, const Hints& hints, const State& detected) {
        return openDepthFor(std::move(depth), toHints(hints), smallCopyOf(toState(detected)));
      },
      owned);
}

}  // namespace rgbd::js
