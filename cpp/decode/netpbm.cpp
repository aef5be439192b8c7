#include <charconv>
#include <limits>

#include "decode/arrays.h"

namespace rgbd {
namespace {

/// Reads the words that follow a file's two-letter signature.
class Words {
 public:
  explicit Words(const File& file) : file_(file), text_(asText(file.bytes)) {}

  std::string_view next() {
    constexpr std::string_view kSpace = " \t\r\n";
    size_t start = text_.find_first_not_of(kSpace, at_);
    while (start < text_.size() && text_[start] == '#') {
      start = text_.find_first_not_of(kSpace, text_.find_first_of("\r\n", start));
    }
    if (start >= text_.size()) file_.name.failCutShort();
    at_ = std::min(text_.find_first_of(" \t\r\n#", start), text_.size());
    return text_.substr(start, at_ - start);
  }

  template <class Number = uint32_t>
  Number nextNumber() {
    const std::string_view word = next();
    Number number = 0;
    const auto result = std::from_chars(word.data(), word.data() + word.size(), number);
    if (result.ec != std::errc{} || result.ptr != word.data() + word.size())
      file_.name.failDamaged("a bad number");
    return number;
  }

  /// The size, with each row's width counted in samples.
  Size nextSize(int channels) {
    const uint32_t width = nextNumber();
    const Size size = file_.name.checkSize(width, nextNumber());
    return {size.width * channels, size.height};
  }

  /// The binary data. One blank ends the header, or two if it was written as text on Windows.
  Bytes rest(uint64_t length) const {
    const bool hasTwo = text_.substr(at_).starts_with("\r\n") && text_.size() - at_ - 2 >= length;
    return file_.slice(at_ + (hasTwo ? 2 : 1), length);
  }

 private:
  const File& file_;
  std::string_view text_;
  size_t at_ = 2;
};

/// The format says big-endian, but some data sets hold their machine's order. The high byte is the
/// one that keeps within the stated maximum, and that changes less often along a row.
std::endian findByteOrder(Bytes data, uint32_t maximum) {
  constexpr size_t kFewestChanges = 16;
  uint8_t largest[2] = {};
  size_t changes[2] = {};
  for (size_t at = 0; at < data.size(); ++at) {
    largest[at % 2] = std::max(largest[at % 2], data[at]);
    if (at >= 2 && data[at] != data[at - 2]) ++changes[at % 2];
  }
  const bool fitsBig = largest[0] <= maximum >> 8;
  const bool fitsLittle = largest[1] <= maximum >> 8;
  if (fitsBig != fitsLittle) return fitsBig ? std::endian::big : std::endian::little;
  const bool secondIsSteadier = changes[0] >= kFewestChanges && changes[1] < changes[0] / 4 * 3;
  return secondIsSteadier && largest[1] > 0 ? std::endian::little : std::endian::big;
}

template <class Sample>
Raster readSamples(Words& words, bool isText, Size size, int channels, uint32_t maximum) {
  // As text, each sample takes a digit and all but the last a blank.
  const uint64_t count = size.area();
  const Bytes data = words.rest(isText ? 2 * count - 1 : count * sizeof(Sample));
  const std::endian order =
      sizeof(Sample) > 1 && !isText ? findByteOrder(data, maximum) : std::endian::big;
  Image<Sample> samples(size);
  for (size_t index = 0; index < count; ++index) {
    samples[index] = isText ? words.nextNumber<Sample>()
                            : loadNumber<Sample>(&data[index * sizeof(Sample)], order);
  }
  constexpr uint32_t kFull = std::numeric_limits<Sample>::max();
  if (channels > 1 && maximum != kFull) {
    for (Sample& sample : samples) sample = std::min<uint32_t>(sample, maximum) * kFull / maximum;
  }
  Raster raster = makeRaster(std::move(samples), channels);
  if (channels == 1) raster.white = static_cast<float>(maximum);
  return raster;
}

}  // namespace

Raster decodeNetpbm(const File& file) {
  const char kind = file.numberAt<char>(1);
  const int channels = kind == '3' || kind == '6' ? 3 : 1;
  Words words(file);
  const Size size = words.nextSize(channels);
  const uint32_t maximum = words.nextNumber();
  if (maximum == 0 || maximum > UINT16_MAX) file.name.failDamaged("a bad maximum");
  const auto read = maximum > UINT8_MAX ? readSamples<uint16_t> : readSamples<uint8_t>;
  return read(words, kind < '4', size, channels, maximum);
}

Raster decodePfm(const File& file) {
  const int channels = file.numberAt<char>(1) == 'F' ? 3 : 1;
  Words words(file);
  const Size size = words.nextSize(channels);
  const std::endian order = words.next().starts_with('-') ? std::endian::little : std::endian::big;
  const uint8_t* data = words.rest(uint64_t{size.area()} * sizeof(float)).data();
  Map values(size);
  for (int y = size.height - 1; y >= 0; --y) {
    for (int x = 0; x < size.width; ++x, data += sizeof(float)) {
      values(x, y) = loadNumber<float>(data, order);
    }
  }
  return makeRaster(std::move(values), channels);
}

}  // namespace rgbd
