#include "decode/pictures.h"

#include <stb_image.h>

#include <array>
#include <cmath>

#include "decode/color_profile.h"
#include "decode/exif.h"
#include "decode/inflater.h"
#include "decode/jpeg.h"
#include "decode/stb_inks.h"

namespace rgbd {
namespace {

[[noreturn]] void failInStb(const InputName& name) {
  const char* stated = stbi_failure_reason();
  const std::string reason = stated != nullptr ? stated : "bad data";
  if (reason == "outofmem" || reason == "too large") throw std::bad_alloc();
  name.failDamaged(reason);
}

Raster decodeWithStb(Bytes bytes, const InputName& name, bool isWide = false,
                     bool hasColorKey = false) {
  const int length = static_cast<int>(bytes.size());
  Size size;
  int channels = 0;
  if (isWide) {
    uint16_t* wide =
        stbi_load_16_from_memory(bytes.data(), length, &size.width, &size.height, &channels, 0);
    if (wide == nullptr) failInStb(name);
    return makeRaster(Image<uint16_t>::adopt({size.width * channels, size.height}, wide), channels);
  }

  // If the header is bad, loading fails too, and says why.
  stbi_info_from_memory(bytes.data(), length, nullptr, nullptr, &channels);
  const bool isGray = channels == 1 && !hasColorKey;
  uint8_t* pixels = stbi_load_from_memory(bytes.data(), length, &size.width, &size.height, nullptr,
                                          isGray ? 1 : 4);
  if (pixels == nullptr) failInStb(name);
  if (isGray) return {Image<uint8_t>::adopt(size, pixels)};
  return {Photo::adopt(size, reinterpret_cast<Rgba*>(pixels))};
}

/// The chunk holds a name, a zero, a method, and then the deflated profile.
std::vector<uint8_t> inflateProfile(Bytes chunk) {
  const size_t nameEnd = asText(chunk).find('\0');
  if (chunk.size() < 2 || nameEnd > chunk.size() - 2) return {};
  const Bytes deflated = chunk.subspan(nameEnd + 2);
  // Small profiles may shrink a great deal, but large tables hardly do.
  constexpr size_t kLargest = 1 << 24;
  Image<uint8_t> profile(
      {static_cast<int>(std::min(kLargest / 16, deflated.size()) * 16 + (1 << 18)), 1});
  const Inflater inflater = makeInflater();
  if (!inflater) throw std::bad_alloc();
  size_t length = 0;
  const libdeflate_result result = libdeflate_zlib_decompress(
      inflater.get(), deflated.data(), deflated.size(), profile.data(), profile.area(), &length);

  // A wrong checksum leaves a length too.
  if (result != LIBDEFLATE_SUCCESS) return {};
  return {profile.data(), profile.data() + length};
}

}  // namespace

Raster decodeJpeg(const File& file, std::optional<int> orientation) {
  JpegLayout layout = readJpegLayout(file);
  Raster raster;
  if (layout.components == 4) {
    Photo inks = loadJpegInks(withTripwire(file, layout));
    if (inks.empty()) failInStb(file.name);
    convertInksToSrgb(inks, layout.profile);
    raster.samples = std::move(inks);
  } else {
    raster = decodeWithStb(withTripwire(file, layout), file.name);
    raster.profile = std::move(layout.profile);
  }
  orient(raster, orientation.value_or(layout.orientation));
  return raster;
}

Raster decodePng(const File& file, std::optional<int> orientation) {
  bool isWide = false;
  bool hasColorKey = false;
  Bytes profileChunk;
  std::string_view type;
  for (uint64_t at = 8; type != "IEND";) {
    const uint64_t length = file.numberAt<uint32_t>(at);
    type = asText(file.slice(at + 4, 4));
    const Bytes data = file.slice(at + 8, length);
    if (type == "IHDR") {
      file.name.checkSize(file.numberAt<uint32_t>(at + 8), file.numberAt<uint32_t>(at + 12));
      isWide = file.numberAt<uint8_t>(at + 16) == 16;
    }
    if (type == "iCCP") profileChunk = data;
    if (type == "tRNS") hasColorKey = true;
    if (type == "eXIf" && !orientation) orientation = exifOrientation(data);
    at += length + 12;
  }
  Raster raster = decodeWithStb(file.bytes, file.name, isWide, hasColorKey);
  raster.profile = inflateProfile(profileChunk);
  orient(raster, orientation.value_or(1));
  return raster;
}

Raster decodeBmp(const File& file) {
  const auto shortAt = [&](int at) { return file.numberAt<uint16_t>(at, std::endian::little); };
  const auto longAt = [&](int at) { return file.numberAt<int32_t>(at, std::endian::little); };
  const bool isOldHeader = longAt(14) == 12;
  const Size size = isOldHeader ? file.name.checkSize(shortAt(18), shortAt(20))
                                : file.name.checkSize(longAt(18), std::fabs(longAt(22)));
  constexpr int kBitFields = 3;
  if (!isOldHeader && longAt(30) != 0 && longAt(30) != kBitFields) {
    file.name.fail(ErrorCode::UnsupportedFormat, "is a compressed BMP. Save it as a PNG.");
  }
  const int bits = shortAt(isOldHeader ? 24 : 28);
  const uint64_t bitsInRow = static_cast<uint64_t>(size.width) * bits;
  const uint64_t paddedRow = (bitsInRow + 31) / 32 * 4;
  file.slice(longAt(10), paddedRow * (size.height - 1) + (bitsInRow + 7) / 8);
  if (bits <= 8) return decodeWithStb(file.bytes, file.name);

  // stb_image skips a spare palette twice, so the pixels are moved up to the header.
  const bool hasMasksAfter = longAt(14) == 40 && longAt(30) == kBitFields;
  const Bytes header =
      file.slice(0, uint64_t{14} + static_cast<uint32_t>(longAt(14)) + (hasMasksAfter ? 12 : 0));
  const auto start = static_cast<size_t>(longAt(10));
  if (start <= header.size() || header.size() > UINT8_MAX)
    return decodeWithStb(file.bytes, file.name);
  std::vector<uint8_t> packed(header.begin(), header.end());
  packed.insert(packed.end(), file.bytes.begin() + longAt(10), file.bytes.end());
  std::ranges::copy(std::array<uint8_t, 4>{static_cast<uint8_t>(header.size())}, &packed[10]);
  return decodeWithStb(packed, file.name);
}

Raster decodeGif(const File& file) {
  constexpr char kExtension = '!';
  constexpr char kFrame = ',';
  const auto shortAt = [&](int at) { return file.numberAt<uint16_t>(at, std::endian::little); };
  const auto paletteSize = [&](uint64_t flagsAt) {
    const int flags = file.numberAt<uint8_t>(flagsAt);
    return (flags & 0x80) != 0 ? 6 << (flags & 7) : 0;
  };
  file.name.checkSize(shortAt(6), shortAt(8));
  // stb_image would leave the rest of a frame that is cut short transparent.
  uint64_t at = 13 + paletteSize(10);
  for (char kind = kExtension; kind != kFrame; ++at) {
    kind = file.numberAt<char>(at);
    if (kind != kExtension && kind != kFrame) file.name.failDamaged("it has no picture");
    at += kind == kFrame ? 11 + paletteSize(at + 9) : 2;
    while (const int length = file.numberAt<uint8_t>(at)) at += 1 + length;
  }
  return decodeWithStb(file.slice(0, at), file.name);
}

}  // namespace rgbd
