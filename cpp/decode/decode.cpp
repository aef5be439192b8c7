#include "decode/decode.h"

#include "decode/arrays.h"
#include "decode/jpeg.h"
#include "decode/pictures.h"

namespace rgbd {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view name;
  std::string_view text;
  size_t offset = 0;

  bool matches(std::string_view head) const {
    return head.size() >= offset && head.substr(offset).starts_with(text);
  }
};

constexpr Signature kReadable[] = {
    {"jpeg", "\xFF\xD8"},    {"png", "\x89PNG"},      {"bmp", "BM"},          {"pgm", "P5"},
    {"pgm", "P2"},           {"ppm", "P6"},           {"ppm", "P3"},          {"pfm", "Pf"},
    {"pfm", "PF"},           {"npy", "\x93NUMPY"},    {"webp", "WEBP", 8},    {"tiff", "II*\0"sv},
    {"tiff", "MM\0*"sv},     {"tiff", "II+\0"sv},     {"tiff", "MM\0+"sv},    {"exr", "v/1\x01"},
    {"gif", "GIF8"},         {"npz", "PK\x03\x04"},   {"avif", "ftypavi", 4}, {"heic", "ftyphe", 4},
    {"heic", "ftypmif1", 4}, {"heic", "ftypmsf1", 4},
};

/// Files that people try, each with what to do instead.
constexpr Signature kForeign[] = {
    {"a video. Give one frame at a time.", "ftyp", 4},
    {"a PDF. Export the picture as a JPEG or a PNG.", "%PDF"},
    {"HTML or SVG text. If it was downloaded, check its address.", "<"},
    {"a Git LFS pointer. Fetch the real file with git lfs pull.", "version https://git-lfs"},
};

Raster decodeAs(const std::string& format, const File& file, std::optional<int> orientation,
                Image<uint8_t> storage) {
  if (format == "jpeg") return decodeJpeg(file, orientation);
  if (format == "png") return decodePng(file, orientation);
  if (format == "bmp") return decodeBmp(file);
  if (format == "pgm" || format == "ppm") return decodeNetpbm(file);
  if (format == "pfm") return decodePfm(file);
  if (format == "gif") return decodeGif(file);
  if (format == "npy") return decodeNpy(file, std::move(storage));
  if (format == "npz") return decodeNpz(file);
  file.name.fail(ErrorCode::UnsupportedFormat, "is " + format + ", which cannot be read here.");
}

}  // namespace

std::string formatOf(const File& file) {
  const std::string_view head = asText(file.bytes);
  if (head.empty()) file.name.fail(ErrorCode::EmptyFile, "is empty. Save or copy it again.");
  // Its first brand may be one that HEIC has too.
  if (Signature{"", "ftyp", 4}.matches(head) &&
      head.substr(0, std::min(file.numberAt<uint32_t>(0), 64u)).find("avif") !=
          std::string_view::npos)
    return "avif";
  for (const Signature& signature : kReadable) {
    if (signature.matches(head)) return std::string(signature.name);
  }
  for (const Signature& signature : kForeign) {
    if (!signature.matches(head)) continue;
    file.name.fail(ErrorCode::UnsupportedFormat, "is " + std::string(signature.name));
  }
  file.name.fail(
      ErrorCode::UnsupportedFormat,
      "is in no known format. Use JPEG, PNG, WebP, AVIF, HEIC, GIF, BMP or TIFF, or for depth "
      "also PGM, PFM, NPY, NPZ or EXR.");
}

std::string identify(const File& head) {
  std::string format = formatOf(head);
  // At most half, so that a small file is not decoded twice.
  const File start{head.bytes.first(head.bytes.size() / 2), head.name};
  try {
    if (format == "jpeg") {
      readJpegLayout(start);
    } else {
      decodeRaster(start);
    }
  } catch (const Error& error) {
    // Anything else is to be expected of a part of a file.
    if (error.code() == ErrorCode::TooLarge) throw;
  }
  return format;
}

Raster decodeRaster(const File& file, std::optional<int> orientation, Image<uint8_t> storage) {
  const std::string format = formatOf(file);
  Raster raster = decodeAs(format, file, orientation, std::move(storage));
  raster.name = file.name;
  raster.format.container = format;
  return raster;
}

}  // namespace rgbd
