// NumPy's array file, as described in numpy.lib.format.
#include <charconv>
#include <vector>

#include "base/half.h"
#include "decode/arrays.h"

namespace rgbd {
namespace {

struct Axis {
  uint64_t length = 1;
  /// In elements.
  uint64_t stride = 0;
};

struct Layout {
  Axis rows, columns, channels;
};

/// The header from the value of `key` on.
std::string_view valueOf(const File& header, std::string_view key) {
  const std::string_view text = asText(header.bytes);
  const size_t start = text.find_first_not_of(": '\"", text.find(':', text.find(key)));
  if (start >= text.size()) header.name.failDamaged("no " + std::string(key));
  return text.substr(start);
}

std::vector<Axis> readAxes(const File& header) {
  constexpr std::string_view kDigits = "0123456789";
  std::string_view shape = valueOf(header, "shape");
  shape = shape.substr(0, shape.find(')'));
  std::vector<Axis> axes;
  for (size_t at = shape.find_first_of(kDigits); at < shape.size();) {
    Axis axis{UINT64_MAX};
    const char* end = std::from_chars(&shape[at], shape.data() + shape.size(), axis.length).ptr;
    axes.push_back(axis);
    at = shape.find_first_of(kDigits, end - shape.data());
  }

  const bool firstIsFastest = valueOf(header, "fortran_order").starts_with("True");
  uint64_t stride = 1;
  for (size_t index = 0; index < axes.size(); ++index) {
    Axis& axis = axes[firstIsFastest ? index : axes.size() - 1 - index];
    axis.stride = stride;
    stride *= axis.length;
  }
  return axes;
}

Layout readLayout(const File& header) {
  constexpr uint64_t kMostChannels = 4;
  const std::vector<Axis> all = readAxes(header);
  std::span<const Axis> axes = all;
  while (axes.size() > 2 && axes.back().length == 1) axes = axes.first(axes.size() - 1);
  while (axes.size() > 2 && axes.front().length == 1) axes = axes.subspan(1);
  const auto isChannels = [&](Axis axis) {
    return axes.size() == 3 && axis.length >= 3 && axis.length <= kMostChannels;
  };
  if (axes.size() == 2) return {axes[0], axes[1], {}};
  if (!axes.empty() && isChannels(axes.back())) return {axes[0], axes[1], axes[2]};
  if (!axes.empty() && isChannels(axes.front())) return {axes[1], axes[2], axes[0]};
  header.name.fail(ErrorCode::UnsupportedFormat,
                   "is an array that is not one picture. Save one of shape (height, width).");
}

template <class Stored, class Sample = float>
Raster readElements(const File& data, const Layout& layout, std::endian order) {
  const auto& [rows, columns, channels] = layout;
  const Size size =
      data.name.checkSize(static_cast<double>(columns.length), static_cast<double>(rows.length));
  const Bytes elements = data.slice(0, size.area() * channels.length * sizeof(Stored));
  Image<Sample> samples({size.width * static_cast<int>(channels.length), size.height});
  Sample* next = samples.data();
  for (size_t y = 0; y < rows.length; ++y) {
    for (size_t x = 0; x < columns.length; ++x) {
      for (size_t channel = 0; channel < channels.length; ++channel) {
        const size_t index = y * rows.stride + x * columns.stride + channel * channels.stride;
        *next++ = static_cast<Sample>(loadNumber<Stored>(&elements[index * sizeof(Stored)], order));
      }
    }
  }
  Raster raster = makeRaster(std::move(samples), static_cast<int>(channels.length));
  if (raster.color() == nullptr) {
    raster.bitDepth = 8 * sizeof(Stored);
    raster.isFloat = !std::is_integral_v<Stored>;
  }
  return raster;
}

/// Moves plain rows of floats to the start of the memory that holds them.
Raster reuseFloats(const File& data, uint64_t width, uint64_t height, Image<uint8_t> storage) {
  const Size size = data.name.checkSize(static_cast<double>(width), static_cast<double>(height));
  const Bytes elements = data.slice(0, size.area() * sizeof(float));
  std::memmove(storage.data(), elements.data(), elements.size());
  return makeRaster(Map::adopt(size, reinterpret_cast<float*>(storage.release())), 1);
}

struct ElementType {
  std::string_view name;
  Raster (*read)(const File&, const Layout&, std::endian);
};

constexpr ElementType kElementTypes[] = {
    {"f2", readElements<Half>},
    {"f4", readElements<float>},
    {"f8", readElements<double>},
    {"b1", readElements<uint8_t>},
    {"u1", readElements<uint8_t, uint8_t>},
    {"u2", readElements<uint16_t, uint16_t>},
    {"u4", readElements<uint32_t>},
    {"u8", readElements<uint64_t>},
    {"i1", readElements<int8_t>},
    {"i2", readElements<int16_t>},
    {"i4", readElements<int32_t>},
    {"i8", readElements<int64_t>},
};

}  // namespace

Raster decodeNpy(const File& file, Image<uint8_t> storage) {
  // NumPy itself refuses a longer header.
  constexpr uint32_t kLongestHeader = 10000;
  const bool isFirstVersion = file.numberAt<uint8_t>(6) == 1;
  const size_t start = isFirstVersion ? 10 : 12;
  const uint32_t length = isFirstVersion ? file.numberAt<uint16_t>(8, std::endian::little)
                                         : file.numberAt<uint32_t>(8, std::endian::little);
  if (length > kLongestHeader) file.name.failDamaged("its header is too long");
  const File header{file.slice(start, length), file.name};
  const File data{file.bytes.subspan(start + length), file.name};

  const std::string_view type = valueOf(header, "descr");
  const std::endian order = type[0] == '>' ? std::endian::big : std::endian::little;
  if (type.starts_with("<f4") && std::endian::native == std::endian::little && !storage.empty()) {
    const auto [rows, columns, channels] = readLayout(header);
    if (channels.length == 1 && columns.stride == 1)
      return reuseFloats(data, columns.length, rows.length, std::move(storage));
  }
  for (const auto& [name, read] : kElementTypes) {
    if (type.substr(1, 2) == name) return read(data, readLayout(header), order);
  }
  file.name.fail(ErrorCode::UnsupportedFormat,
                 "is an array of something other than numbers. Save it as float32.");
}

}  // namespace rgbd
