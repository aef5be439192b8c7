#include "decode/jpeg.h"

#include <array>

#include "decode/exif.h"

namespace rgbd {
namespace {

using namespace std::string_view_literals;

constexpr auto kXmp = "http://ns.adobe.com/xap/1.0/\0"sv;

enum Marker : uint8_t {
  kBaselineFrame = 0xC0,
  kProgressiveFrame = 0xC2,
  kHuffmanTables = 0xC4,
  kLastFrame = 0xCF,
  kFirstRestart = 0xD0,
  kLastRestart = 0xD7,
  kStartOfImage = 0xD8,
  kEndOfImage = 0xD9,
  kStartOfScan = 0xDA,
  kRestartInterval = 0xDD,
  kApplication1 = 0xE1,
  kApplication2 = 0xE2,
  kFill = 0xFF,
};

struct Component {
  int id = 0;
  /// Its blocks in one coding unit.
  Size blocks;
  bool scanned = false;
  /// One bit for each coefficient that has arrived at full precision.
  uint64_t finished = 0;
};

int divideUp(int dividend, int divisor) { return (dividend + divisor - 1) / divisor; }

class Reader {
 public:
  explicit Reader(const File& file) : file_(file) {}

  JpegLayout read() {
    int marker = 0;
    while (findMarker(marker) && marker != kEndOfImage) {
      if (marker < kBaselineFrame || (marker >= kFirstRestart && marker <= kStartOfImage)) continue;
      const int length = file_.numberAt<uint16_t>(at_);
      if (length < 2) file_.name.failDamaged("a segment has no length");
      const File segment{file_.slice(at_ + 2, length - 2), file_.name};
      at_ += length;
      readSegment(marker, segment);
    }
    const auto isWhole = [&](const Component& component) {
      return marker == kEndOfImage ? component.scanned : component.finished == UINT64_MAX;
    };
    if (components_.empty() || !std::ranges::all_of(components_, isWhole)) {
      file_.name.failCutShort();
    }
    layout_.end = at_;
    layout_.components = static_cast<int>(components_.size());
    return std::move(layout_);
  }

 private:
  /// Moves past the next marker, or to the end of the file if there is none.
  bool findMarker(int& marker) {
    const std::string_view text = asText(file_.bytes);
    for (at_ = text.find('\xFF', at_); at_ < text.size() - 1; at_ = text.find('\xFF', at_ + 1)) {
      marker = file_.bytes[at_ + 1];
      if (marker == 0 || marker == kFill) continue;
      at_ += 2;
      return true;
    }
    marker = 0;
    at_ = text.size();
    return false;
  }

  void readSegment(int marker, const File& segment) {
    if (marker <= kProgressiveFrame) {
      progressive_ = marker == kProgressiveFrame;
      readFrame(segment);
    } else if (marker <= kLastFrame && marker != kHuffmanTables) {
      failUnsupported();
    } else if (marker == kRestartInterval) {
      restartInterval_ = segment.numberAt<uint16_t>(0);
    } else if (marker == kStartOfScan) {
      readScan(segment);
    } else if (marker == kApplication1 || marker == kApplication2) {
      readMetadata(segment.bytes);
    }
  }

  [[noreturn]] void failUnsupported() const {
    file_.name.fail(ErrorCode::UnsupportedFormat,
                    "is a lossless, arithmetic or 12-bit JPEG. Save it as a plain JPEG or a PNG.");
  }

  void readFrame(const File& frame) {
    if (!components_.empty()) file_.name.failDamaged("it has two frames");
    if (frame.numberAt<uint8_t>(0) != 8) failUnsupported();
    layout_.size = frame.name.checkSize(frame.numberAt<uint16_t>(3), frame.numberAt<uint16_t>(1));
    for (int index = 0; index < frame.numberAt<uint8_t>(5); ++index) {
      const Bytes entry = frame.slice(6 + 3 * index, 3);
      const Size blocks{entry[1] >> 4, entry[1] & 15};
      components_.push_back({entry[0], blocks});
      unit_ = {std::max(unit_.width, 8 * blocks.width), std::max(unit_.height, 8 * blocks.height)};
    }
  }

  void readScan(const File& scan) {
    // Each scan is a pass over the picture. Encoders write about ten.
    constexpr int kMostScans = 100;
    if (++scans_ > kMostScans) file_.name.failDamaged("it has too many scans");

    const int count = scan.numberAt<uint8_t>(0);
    const Bytes selection = scan.slice(1 + 2 * count, 3);
    uint64_t finished = progressive_ ? 0 : UINT64_MAX;
    if ((selection[2] & 15) == 0) {
      for (int index = selection[0]; index <= selection[1] && index < 64; ++index) {
        finished |= uint64_t{1} << index;
      }
    }
    Size blocks{1, 1};
    for (int index = 0; index < count; ++index) {
      const auto component =
          std::ranges::find(components_, scan.bytes[1 + 2 * index], &Component::id);
      if (component == components_.end()) file_.name.failDamaged("a scan has no component");
      component->scanned = true;
      component->finished |= finished;
      if (count == 1) blocks = component->blocks;
    }
    skipCodedData(divideUp(layout_.size.width * blocks.width, unit_.width) *
                  divideUp(layout_.size.height * blocks.height, unit_.height));
  }

  void skipCodedData(int units) {
    int marker = 0;
    int intervals = 1;
    while (findMarker(marker) && marker >= kFirstRestart && marker <= kLastRestart) ++intervals;
    if (restartInterval_ > 0 && intervals < divideUp(units, restartInterval_)) {
      file_.name.failCutShort();
    }
    if (marker != 0) at_ -= 2;
    layout_.scansEnd = at_;
    while (file_.bytes[layout_.scansEnd - 1] == kFill) --layout_.scansEnd;
  }

  void readMetadata(Bytes segment) {
    constexpr auto kProfile = "ICC_PROFILE\0"sv;
    constexpr auto kExtension = "http://ns.adobe.com/xmp/extension/\0"sv;
    // A digest and the whole length come before each piece's offset.
    constexpr size_t kOffsetAt = kExtension.size() + 36;
    const std::string_view text = asText(segment);
    if (text.starts_with("Exif\0"sv) && layout_.orientation == 1) {
      layout_.orientation = exifOrientation(segment);
    } else if (text.starts_with(kProfile) && text.size() > kProfile.size() + 2) {
      // Two bytes number the pieces, which come in order.
      const Bytes piece = segment.subspan(kProfile.size() + 2);
      layout_.profile.insert(layout_.profile.end(), piece.begin(), piece.end());
    } else if (text.starts_with(kXmp) && layout_.xmp.empty()) {
      layout_.xmp = text.substr(kXmp.size());
    } else if (text.starts_with(kExtension) && text.size() > kOffsetAt + 4) {
      const size_t offset = loadNumber<uint32_t>(&segment[kOffsetAt], std::endian::big);
      if (offset > file_.bytes.size()) return;
      const std::string_view piece = text.substr(kOffsetAt + 4);
      std::string& whole = layout_.extendedXmp;
      whole.resize(std::max(whole.size(), offset + piece.size()), ' ');
      piece.copy(&whole[offset], piece.size());
    }
  }

  const File& file_;
  size_t at_ = 0;
  JpegLayout layout_;
  std::vector<Component> components_;
  /// The pixels in one coding unit.
  Size unit_{8, 8};
  bool progressive_ = false;
  int restartInterval_ = 0;
  int scans_ = 0;
};

}  // namespace

JpegLayout readJpegLayout(const File& file) {
  if (file.numberAt<uint16_t>(0) != (kFill << 8 | kStartOfImage)) {
    file.name.failDamaged("it does not start as a JPEG");
  }
  return Reader(file).read();
}

std::vector<AppendedJpeg> findAppendedJpegs(const File& file, const JpegLayout& layout) {
  constexpr size_t kMostPictures = 32;
  const std::string_view text = asText(file.bytes);
  std::vector<AppendedJpeg> pictures;
  for (size_t from = layout.end; pictures.size() < kMostPictures;) {
    const size_t header = text.find(kXmp, from);
    if (header == std::string_view::npos) break;
    const size_t start = text.substr(from, header - from).rfind("\xFF\xD8\xFF");
    const size_t length = file.numberAt<uint16_t>(header - 2);
    if (start != std::string_view::npos && length > 2 + kXmp.size()) {
      const std::string_view xmp = text.substr(header, length - 2).substr(kXmp.size());
      pictures.push_back({from + start, std::string(xmp)});
    }
    from = header + kXmp.size();
  }
  return pictures;
}

std::vector<uint8_t> withTripwire(const File& file, const JpegLayout& layout) {
  // No Huffman code is all ones, and a stuffed 0xFF is eight of them.
  constexpr std::array<uint8_t, 18> kOnesThenEnd{kFill, 0, kFill, 0, kFill, 0,
                                                 kFill, 0, kFill, 0, kFill, 0,
                                                 kFill, 0, kFill, 0, kFill, kEndOfImage};
  std::vector<uint8_t> picture;
  picture.reserve(layout.scansEnd + kOnesThenEnd.size());
  const Bytes scans = file.slice(0, layout.scansEnd);
  picture.insert(picture.end(), scans.begin(), scans.end());
  picture.insert(picture.end(), kOnesThenEnd.begin(), kOnesThenEnd.end());
  return picture;
}

}  // namespace rgbd
