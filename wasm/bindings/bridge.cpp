#include "bridge.h"

namespace rgbd::js {
namespace {

/// Crossing to JavaScript costs as much as copying a few thousand values.
constexpr int kValuesInStrip = 1 << 15;

template <class Value>
std::span<Value> bytesOf(Value* first, const Photo& photo) {
  return {first, photo.area() * sizeof(Rgba)};
}

}  // namespace

Image<uint8_t> toBytes(const Uint8Array& array) {
  Image<uint8_t> bytes({array["length"].as<int>(), 1});
  copyIn(array, bytes.pixels());
  return bytes;
}

Size sizeOf(const val& picture) {
  return {picture["width"].as<int>(), picture["height"].as<int>()};
}

val pictureOf(Size size, const val& data) {
  val picture = val::object();
  picture.set("width", size.width);
  picture.set("height", size.height);
  picture.set("data", data);
  return picture;
}

Photo toPhoto(const Pixels& pixels) {
  Photo photo(sizeOf(pixels));
  copyIn(pixels["data"], bytesOf(&photo.data()->r, photo));
  return photo;
}

Pixels fromPhoto(const Photo& photo) {
  const val bytes = viewOf(bytesOf(&photo.data()->r, photo));
  return Pixels(pictureOf(photo.size(), val::global("Uint8ClampedArray").new_(bytes)));
}

Saliency fromMap(const Map& map) {
  return Saliency(pictureOf(map.size(), copyOut<Float32Array>(map.pixels())));
}

val fromPoint(double x, double y) {
  val point = val::object();
  point.set("x", x);
  point.set("y", y);
  return point;
}

JsBox fromBox(const Box& box) {
  val result = fromPoint(box.x, box.y);
  result.set("width", box.width);
  result.set("height", box.height);
  return JsBox(result);
}

Box toBox(const val& box) {
  return {box["x"].as<int>(), box["y"].as<int>(), box["width"].as<int>(), box["height"].as<int>()};
}

ObjectMask toObjectMask(const val& object) {
  const Box box = toBox(object["box"]);
  ObjectMask mask{.left = box.x, .top = box.y, .levels = Image<uint8_t>(box.size())};
  if (const val id = object["id"]; id.isNumber()) mask.id = id.as<int>();
  copyIn(object["mask"], mask.levels.pixels());
  return mask;
}

MapRows rowsOf(const Saliency& map) {
  const Size size = sizeOf(map);
  const int rowsInStrip = std::max(1, kValuesInStrip / size.width);
  const auto offsetOf = [size](int rows) { return static_cast<size_t>(rows) * size.width; };
  return {size, [=, data = map["data"], strip = std::vector<float>(), held = -1](int y) mutable {
            const int first = y - y % rowsInStrip;
            if (first != held) {
              strip.resize(offsetOf(std::min(rowsInStrip, size.height - first)));
              copyIn(data, std::span(strip), offsetOf(first));
              held = first;
            }
            return strip.data() + offsetOf(y - first);
          }};
}

Saliency streamMap(Size size, const std::function<void(const RowSink&)>& produce) {
  const val data = val::global("Float32Array").new_(size.area());
  std::vector<float> strip;
  size_t written = 0;
  produce([&](int y, std::span<const float> row) {
    strip.insert(strip.end(), row.begin(), row.end());
    if (strip.size() < kValuesInStrip && y + 1 < size.height) return;
    data.call<void>("set", viewOf(std::span(strip)), written);
    written += strip.size();
    strip.clear();
  });
  return Saliency(pictureOf(size, data));
}

EMSCRIPTEN_BINDINGS(bridge) {
  using emscripten::register_type;
  register_type<Uint8Array>("Uint8Array");
  register_type<Float32Array>("Float32Array");
  register_type<Int32Array>("Int32Array");
  register_type<Pixels>("{ width: number; height: number; data: Uint8ClampedArray | Uint8Array }");
  register_type<JsBox>("{ x: number; y: number; width: number; height: number }");
  register_type<Saliency>("{ width: number; height: number; data: Float32Array }");
}

}  // namespace rgbd::js
