#include <tiffio.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <span>
#include <type_traits>

#include "decoder.h"

namespace {

std::span<const uint8_t> contents;
toff_t position = 0;
char lastError[160] = "bad data";

[[noreturn]] void failDamaged() { fail(Failure::Damaged, lastError); }

tmsize_t readBytes(thandle_t, void* buffer, tmsize_t wanted) {
  const auto rest = contents.subspan(std::min<toff_t>(position, contents.size()));
  const size_t count = std::min<size_t>(wanted, rest.size());
  std::memcpy(buffer, rest.data(), count);
  position += count;
  return static_cast<tmsize_t>(count);
}

toff_t seek(thandle_t, toff_t offset, int origin) {
  return position = offset + (origin == SEEK_CUR   ? position
                              : origin == SEEK_END ? contents.size()
                                                   : 0);
}

TIFF* openContents() {
  TIFFSetWarningHandler(nullptr);
  TIFFSetErrorHandler([](const char*, const char* format, va_list values) {
    std::vsnprintf(lastError, sizeof lastError, format, values);
  });
  TIFF* tiff = TIFFClientOpen(
      "TIFF", "rm", nullptr, readBytes, readBytes, seek, [](thandle_t) { return 0; },
      [](thandle_t) -> toff_t { return contents.size(); }, nullptr, nullptr);
  if (tiff == nullptr) failDamaged();
  return tiff;
}

template <class Value = uint16_t>
Value field(TIFF* tiff, ttag_t tag) {
  Value value{};
  TIFFGetFieldDefaulted(tiff, tag, &value);
  return value;
}

/// From premultiplied alpha to straight. `opaque` is the alpha of a solid pixel.
template <class Sample>
void unpremultiply(void* samples, size_t pixels, int channels, float opaque) {
  constexpr float kRounding = std::is_integral_v<Sample> ? 0.5f : 0;
  auto* pixel = static_cast<Sample*>(samples);
  for (size_t index = 0; index < pixels; ++index, pixel += channels) {
    const float alpha = pixel[channels - 1];
    if (!(alpha > 0 && alpha < opaque)) continue;
    for (int channel = 0; channel < channels - 1; ++channel) {
      pixel[channel] =
          static_cast<Sample>(std::min(pixel[channel] * opaque / alpha + kRounding, opaque));
    }
  }
}

/// Palettes, CMYK, YCbCr and grey of under 8 bits.
void finishAsRgba(TIFF* tiff, uint32_t width, uint32_t height) {
  char reason[1024];
  if (TIFFRGBAImageOK(tiff, reason) == 0) fail(Failure::Unsupported, "a TIFF with unusual samples");
  auto* pixels = allocate<uint32_t>(uint64_t{width} * height);
  // Asking for the file's own orientation leaves the pixels as they are stored.
  if (TIFFReadRGBAImageOriented(tiff, width, height, pixels, field(tiff, TIFFTAG_ORIENTATION), 1) ==
      0) {
    failDamaged();
  }
  unpremultiply<uint8_t>(pixels, width * height, 4, UINT8_MAX);
  finish(pixels, width, height, 4, Number::Unsigned, 8, 8);
}

/// The first `channels` samples of each pixel, from strips or tiles, interleaved or in planes.
uint8_t* readSamples(TIFF* tiff, uint32_t width, uint32_t height, size_t channels,
                     size_t sampleSize) {
  const bool isTiled = TIFFIsTiled(tiff) != 0;
  const bool isPlanar = field(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  const auto blockWidth = isTiled ? field<uint32_t>(tiff, TIFFTAG_TILEWIDTH) : width;
  const auto blockHeight = isTiled ? field<uint32_t>(tiff, TIFFTAG_TILELENGTH)
                                   : std::min(field<uint32_t>(tiff, TIFFTAG_ROWSPERSTRIP), height);
  checkSize(blockWidth, blockHeight);
  const size_t pixelSize = channels * sampleSize;
  const size_t storedSize = (isPlanar ? 1 : field(tiff, TIFFTAG_SAMPLESPERPIXEL)) * sampleSize;
  const size_t keptSize = isPlanar ? sampleSize : pixelSize;
  auto* samples = allocate<uint8_t>(uint64_t{width} * height * pixelSize);
  if (!isTiled && storedSize == pixelSize) {
    // One strip may be the whole picture, so these are read straight into their place.
    for (uint32_t top = 0; top < height; top += blockHeight) {
      const auto length =
          static_cast<tmsize_t>(std::min(blockHeight, height - top) * width * pixelSize);
      if (TIFFReadEncodedStrip(tiff, top / blockHeight, samples + top * width * pixelSize, length) <
          0)
        failDamaged();
    }
    return samples;
  }
  auto* block = allocate<uint8_t>(uint64_t{blockWidth} * blockHeight * storedSize);

  const auto readBlock = [&](uint32_t left, uint32_t top, uint16_t plane) {
    const tmsize_t read =
        isTiled ? TIFFReadTile(tiff, block, left, top, 0, plane)
                : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), block, -1);
    if (read < 0) failDamaged();
    for (uint32_t y = top; y < std::min(top + blockHeight, height); ++y) {
      const uint8_t* from = block + (y - top) * blockWidth * storedSize;
      uint8_t* to = samples + (y * width + left) * pixelSize + plane * sampleSize;
      const uint32_t count = std::min(blockWidth, width - left);
      if (storedSize == pixelSize && keptSize == pixelSize) {
        std::memcpy(to, from, count * pixelSize);
        continue;
      }
      for (uint32_t x = 0; x < count; ++x)
        std::memcpy(to + x * pixelSize, from + x * storedSize, keptSize);
    }
  };
  for (size_t plane = 0; plane < (isPlanar ? channels : 1); ++plane) {
    for (uint32_t top = 0; top < height; top += blockHeight) {
      for (uint32_t left = 0; left < width; left += blockWidth) readBlock(left, top, plane);
    }
  }
  return samples;
}

template <class Stored>
float* toFloats(const void* samples, size_t count) {
  auto* floats = allocate<float>(count);
  for (size_t index = 0; index < count; ++index) {
    floats[index] = static_cast<float>(static_cast<const Stored*>(samples)[index]);
  }
  return floats;
}

}  // namespace

void decode(const uint8_t* file, size_t length) {
  contents = {file, length};
  TIFF* tiff = openContents();
  const auto width = field<uint32_t>(tiff, TIFFTAG_IMAGEWIDTH);
  const auto height = field<uint32_t>(tiff, TIFFTAG_IMAGELENGTH);
  checkSize(width, height);
  if ((field<uint32_t>(tiff, TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) != 0) {
    fail(Failure::Unsupported, "a camera's raw file, or another TIFF that starts with a preview");
  }
  if (TIFFIsCODECConfigured(field(tiff, TIFFTAG_COMPRESSION)) == 0) {
    fail(Failure::Unsupported, "a TIFF compressed with something other than LZW, ZIP or PackBits");
  }
  setOrientation(field(tiff, TIFFTAG_ORIENTATION));

  uint32_t profileLength = 0;
  const uint8_t* profile = nullptr;
  if (TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &profileLength, &profile) != 0)
    setProfile(profile, profileLength);

  const int bits = field(tiff, TIFFTAG_BITSPERSAMPLE);
  const int photometric = field(tiff, TIFFTAG_PHOTOMETRIC);
  const bool isPlain = photometric == PHOTOMETRIC_MINISBLACK || photometric == PHOTOMETRIC_RGB ||
                       (photometric == PHOTOMETRIC_MINISWHITE && bits > 8);
  if (!isPlain || (bits != 8 && bits != 16 && bits != 32 && bits != 64)) {
    return finishAsRgba(tiff, width, height);
  }

  uint16_t extras = 0;
  const uint16_t* extraKinds = nullptr;
  TIFFGetFieldDefaulted(tiff, TIFFTAG_EXTRASAMPLES, &extras, &extraKinds);
  const bool hasAlpha = extras > 0 && extraKinds[0] != EXTRASAMPLE_UNSPECIFIED;
  const int channels = std::min<int>((photometric == PHOTOMETRIC_RGB ? 3 : 1) + (hasAlpha ? 1 : 0),
                                     field(tiff, TIFFTAG_SAMPLESPERPIXEL));
  uint8_t* samples = readSamples(tiff, width, height, channels, bits / 8);

  const int format = field(tiff, TIFFTAG_SAMPLEFORMAT);
  const bool isFloat = format == SAMPLEFORMAT_IEEEFP;
  if (photometric == PHOTOMETRIC_MINISWHITE) setNegative();
  if (hasAlpha && extraKinds[0] == EXTRASAMPLE_ASSOCALPHA) {
    const size_t count = width * height;
    if (bits == 8) unpremultiply<uint8_t>(samples, count, channels, UINT8_MAX);
    if (bits == 16 && !isFloat) unpremultiply<uint16_t>(samples, count, channels, UINT16_MAX);
    if (bits == 32 && isFloat) unpremultiply<float>(samples, count, channels, 1);
  }
  if (isFloat ? bits == 16 : bits == 64) {
    // JavaScript has no plain array of either.
    const auto convert = isFloat ? toFloats<__fp16> : toFloats<int64_t>;
    return finish(convert(samples, width * height * channels), width, height, channels,
                  Number::Float, 32, bits);
  }
  const Number integer = format == SAMPLEFORMAT_INT ? Number::Signed : Number::Unsigned;
  finish(samples, width, height, channels, isFloat ? Number::Float : integer, bits, bits);
}
