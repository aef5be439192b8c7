// PNG's framing around libdeflate, which compresses several times faster than stb_image_write.
#include "outputs/png.h"

#include <libdeflate.h>

#include <string_view>

namespace rgbd {
namespace {

void appendNumber(std::vector<uint8_t>& bytes, uint32_t number) {
  for (int shift = 24; shift >= 0; shift -= 8) bytes.push_back(number >> shift & 255);
}

void appendChunk(std::vector<uint8_t>& file, std::string_view type, Bytes content) {
  appendNumber(file, content.size());
  const size_t start = file.size();
  file.insert(file.end(), type.begin(), type.end());
  file.insert(file.end(), content.begin(), content.end());
  appendNumber(file, libdeflate_crc32(0, &file[start], file.size() - start));
}

/// Each row as its difference from the one above, behind the byte that names this filter.
Image<uint8_t> filterRows(Size size, int pixelBytes, const PngRowReader& readRow) {
  constexpr uint8_t kUpFilter = 2;
  const int rowBytes = size.width * pixelBytes;
  Image<uint8_t> filtered({rowBytes + 1, size.height});
  std::vector<uint8_t> above(rowBytes);
  std::vector<uint8_t> row(rowBytes);
  for (int y = 0; y < size.height; ++y) {
    readRow(y, row);
    filtered(0, y) = kUpFilter;
    std::ranges::transform(row, above, filtered.row(y) + 1,
                           [](uint8_t value, uint8_t up) -> uint8_t { return value - up; });
    row.swap(above);
  }
  return filtered;
}

}  // namespace

std::vector<uint8_t> encodePng(Size size, PngColor color, const PngRowReader& readRow) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();

  Image<uint8_t> rows = filterRows(size, static_cast<int>(color), readRow);
  const size_t bound = libdeflate_zlib_compress_bound(compressor.get(), rows.area());
  Image<uint8_t> compressed({static_cast<int>(bound), 1});
  const size_t length = libdeflate_zlib_compress(compressor.get(), rows.data(), rows.area(),
                                                 compressed.data(), bound);
  rows = {};

  std::vector<uint8_t> header;
  appendNumber(header, size.width);
  appendNumber(header, size.height);
  const uint8_t bitDepth = color == PngColor::WideGray ? 16 : 8;
  const uint8_t colorType = color == PngColor::Rgba ? 6 : 0;
  header.insert(header.end(), {bitDepth, colorType, 0, 0, 0});

  std::vector<uint8_t> file{0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
  file.reserve(length + 64);
  appendChunk(file, "IHDR", header);
  appendChunk(file, "IDAT", compressed.pixels().first(length));
  appendChunk(file, "IEND", {});
  return file;
}

}  // namespace rgbd
