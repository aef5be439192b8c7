#include "bridge.h"
#include "decode/decode.h"
#include "decode/exif.h"
#include "decode/jpeg.h"
#include "depth/fit.h"

namespace rgbd::js {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(SampleArray)
EMSCRIPTEN_DECLARE_VAL_TYPE(JpegFacts)

template <class Sample>
Raster copySamples(const val& data, Size size, int channels) {
  Image<Sample> values({size.width * channels, size.height});
  copyIn(data, values.pixels());
  return makeRaster(std::move(values), channels);
}

/// Widens 16-bit grey a strip at a time, so that the heap never holds it twice.
Raster copyShorts(const val& data, Size size, int channels) {
  if (channels > 1) return copySamples<uint16_t>(data, size, channels);
  Map values(size);
  std::vector<uint16_t> strip(1 << 15);
  for (size_t first = 0; first < values.area(); first += strip.size()) {
    strip.resize(std::min(strip.size(), values.area() - first));
    copyIn(data, std::span(strip), first);
    widen(strip, &values[first]);
  }
  return {.samples = std::move(values), .white = UINT16_MAX};
}

Raster rasterFromSamples(const SampleArray& samples, const std::string& name) {
  const Size size =
      InputName{name}.checkSize(samples["width"].as<double>(), samples["height"].as<double>());
  const val data = samples["data"];
  const int channels = samples["channels"].as<int>();
  const auto type = samples["type"].as<std::string>();
  const auto copy = type == "uint8"    ? copySamples<uint8_t>
                    : type == "uint16" ? copyShorts
                                       : copySamples<float>;
  Raster raster = type == "uint8" && channels == 4 ? Raster{js::toPhoto(Pixels(val(samples)))}
                                                   : copy(data, size, channels);
  raster.name = {name};
  raster.isNegative = samples["isNegative"].isTrue();
  if (const val profile = samples["profile"]; !profile.isUndefined()) {
    raster.profile = toVector<uint8_t>(profile);
  }
  raster.format = {samples["format"].as<std::string>(),
                   samples["isFromFile"].isTrue() ? Placement::WholeFile : Placement::Memory};
  if (raster.color() == nullptr) {
    raster.bitDepth = samples["bitDepth"].as<int>();
    raster.isFloat = type == "float";
  }
  return raster;
}

std::string identifyFile(const Uint8Array& file, const std::string& name) {
  const Image<uint8_t> head = toBytes(Uint8Array(file.call<val>("subarray", 0, kHeadSize)));
  return identify({head.pixels(), {name}});
}

Raster rasterFromFile(const Uint8Array& file, const std::string& name, int orientation) {
  Image<uint8_t> bytes = toBytes(file);
  const File contents{bytes.pixels(), {name}};
  return decodeRaster(contents, orientation > 0 ? std::optional(orientation) : std::nullopt,
                      std::move(bytes));
}

JpegFacts describeJpeg(const Uint8Array& array, const std::string& name) {
  const Image<uint8_t> bytes = toBytes(array);
  const File file{bytes.pixels(), {name}};
  const JpegLayout layout = readJpegLayout(file);
  const val appended =
      listOf(findAppendedJpegs(file, layout), [](const AppendedJpeg& jpeg, val& entry) {
        entry.set("start", jpeg.start);
        entry.set("xmp", jpeg.xmp);
      });
  val facts = val::object();
  facts.set("width", layout.size.width);
  facts.set("height", layout.size.height);
  facts.set("orientation", layout.orientation);
  facts.set("xmp", layout.xmp);
  facts.set("extendedXmp", layout.extendedXmp);
  facts.set("end", layout.end);
  facts.set("appended", appended);
  return JpegFacts(facts);
}

void markEmbedded(Raster& raster, const std::string& container) {
  raster.format = {container, Placement::Embedded};
}

}  // namespace

EMSCRIPTEN_BINDINGS(input) {
  using namespace emscripten;
  register_type<SampleArray>(
      "{ width: number; height: number; channels: number; data: ArrayBufferView; "
      "type: 'uint8' | 'uint16' | 'integer' | 'float'; bitDepth: number; format: string; "
      "isFromFile?: boolean; isNegative?: boolean; profile?: Uint8Array }");
  register_type<JpegFacts>(
      "{ width: number; height: number; orientation: number; xmp: string; extendedXmp: string; "
      "end: number; "
      "appended: { start: number; xmp: string }[] }");

  const return_value_policy::take_ownership owned;
  class_<Raster>("Raster")
      .property("bitDepth", &Raster::bitDepth)
      .function("orient", &orient)
      .function("markEmbedded", &markEmbedded)
      .function(
          "fitToStatedPhoto", +[](Raster& depth, int width, int height, const JpegFacts& photo) {
            fitToStatedPhoto(depth, {width, height}, sizeOf(photo), photo["orientation"].as<int>());
          });

  function("identify", &identifyFile);
  function(
      "checkSize", +[](double width, double height, const std::string& name) {
        InputName{name}.checkSize(width, height);
      });
  function(
      "exifOrientation",
      +[](const Uint8Array& exif) { return exifOrientation(toBytes(exif).pixels()); });
  function("describeJpeg", &describeJpeg);
  function("rasterFromFile", &rasterFromFile, owned);
  function("rasterFromSamples", &rasterFromSamples, owned);
}

}  // namespace rgbd::js
