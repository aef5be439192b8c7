// NumPy's archive of arrays: a ZIP file, as described in PKWARE's APPNOTE.TXT, section 4.3.
// Only its directory is read here. A ZIP library would bring a second inflater, and a slower one.
#include <libdeflate.h>

#include <functional>

#include "decode/arrays.h"
#include "decode/inflater.h"

namespace rgbd {
namespace {

constexpr std::string_view kSuffix = ".npy";
constexpr uint32_t kInZip64 = UINT32_MAX;

struct Entry {
  /// Without its suffix.
  std::string_view name;
  uint16_t method = 0;
  uint32_t checksum = 0;
  uint64_t size = 0;
  uint64_t packedSize = 0;
  uint64_t start = 0;
};

template <class Number>
Number fieldAt(const File& file, uint64_t at) {
  return file.numberAt<Number>(at, std::endian::little);
}

/// Each number that did not fit its own field is in the extra one, in this order.
void readZip64(const File& extras, Entry& entry) {
  for (uint64_t at = 0; at + 4 <= extras.bytes.size();
       at += 4 + fieldAt<uint16_t>(extras, at + 2)) {
    if (fieldAt<uint16_t>(extras, at) != 1) continue;
    uint64_t next = at + 4;
    for (uint64_t* number : {&entry.size, &entry.packedSize, &entry.start}) {
      if (*number != kInZip64) continue;
      *number = fieldAt<uint64_t>(extras, next);
      next += 8;
    }
    return;
  }
}

std::vector<Entry> listArrays(const File& file) {
  const size_t end = asText(file.bytes).rfind("PK\x05\x06");
  if (end == std::string_view::npos) file.name.failCutShort();
  const int count = fieldAt<uint16_t>(file, end + 10);
  std::vector<Entry> entries;
  uint64_t at = fieldAt<uint32_t>(file, end + 16);
  for (int index = 0; index < count; ++index) {
    if (asText(file.slice(at, 4)) != "PK\x01\x02") file.name.failDamaged("a bad directory");
    const Bytes name = file.slice(at + 46, fieldAt<uint16_t>(file, at + 28));
    const Bytes extras = file.slice(at + 46 + name.size(), fieldAt<uint16_t>(file, at + 30));
    Entry entry{asText(name),
                fieldAt<uint16_t>(file, at + 10),
                fieldAt<uint32_t>(file, at + 16),
                fieldAt<uint32_t>(file, at + 24),
                fieldAt<uint32_t>(file, at + 20),
                fieldAt<uint32_t>(file, at + 42)};
    readZip64({extras, file.name}, entry);
    at += 46 + name.size() + extras.size() + fieldAt<uint16_t>(file, at + 32);
    if (!entry.name.ends_with(kSuffix)) continue;
    entry.name.remove_suffix(kSuffix.size());
    entries.push_back(entry);
  }
  return entries;
}

/// Keeps the entries that pass, unless none does.
template <class Test>
void prefer(std::vector<Entry>& entries, Test test) {
  if (std::ranges::any_of(entries, test)) std::erase_if(entries, std::not_fn(test));
}

Entry chooseArray(const File& file) {
  std::vector<Entry> entries = listArrays(file);
  if (entries.empty()) {
    file.name.fail(ErrorCode::UnsupportedFormat,
                   "is a ZIP archive, and no NPZ. Unpack it, and give the picture inside.");
  }
  const auto mentions = [](const Entry& entry, std::string_view word) {
    return !std::ranges::search(entry.name, word, {}, [](char c) { return c | 0x20; }).empty();
  };
  // The others are such as a camera's matrix or a scale.
  prefer(entries, [](const Entry& entry) { return entry.size > 512; });
  prefer(entries,
         [&](const Entry& entry) { return mentions(entry, "depth") || mentions(entry, "disp"); });
  prefer(entries, [](const Entry& entry) { return entry.name == "depth"; });
  if (entries.size() > 1) {
    file.name.fail(ErrorCode::UnsupportedFormat,
                   "is an NPZ of several arrays, such as \"" + std::string(entries[0].name) +
                       "\" and \"" + std::string(entries[1].name) +
                       "\". Name one of them \"depth\", or save it alone.");
  }
  return entries[0];
}

Image<uint8_t> inflate(Bytes packed, uint64_t size, const InputName& name) {
  constexpr uint64_t kBestRatio = 1032;
  if (size > kBestRatio * packed.size() || size == 0) name.failDamaged("a wrong size");
  if (static_cast<double>(size) > kMostPixels * sizeof(double) + 1e4) {
    name.fail(ErrorCode::TooLarge, "is over the limit of 120 megapixels. Use a smaller copy.");
  }
  Image<uint8_t> bytes({static_cast<int>(size), 1});
  const Inflater inflater = makeInflater();
  if (!inflater) throw std::bad_alloc();
  const libdeflate_result result = libdeflate_deflate_decompress(
      inflater.get(), packed.data(), packed.size(), bytes.data(), size, nullptr);

  if (result != LIBDEFLATE_SUCCESS) name.failDamaged("bad compressed data");
  return bytes;
}

}  // namespace

Raster decodeNpz(const File& file) {
  constexpr int kStored = 0;
  constexpr int kDeflated = 8;
  const Entry entry = chooseArray(file);
  if (entry.method != kStored && entry.method != kDeflated) {
    file.name.fail(ErrorCode::UnsupportedFormat,
                   "is compressed in a way that NumPy does not use. Save it with numpy.savez.");
  }
  const File header{file.slice(entry.start, 30), file.name};
  const uint64_t start =
      entry.start + 30 + fieldAt<uint16_t>(header, 26) + fieldAt<uint16_t>(header, 28);
  Bytes array = file.slice(start, entry.packedSize);
  Image<uint8_t> inflated;
  if (entry.method == kDeflated) {
    inflated = inflate(array, entry.size, file.name);
    array = inflated.pixels();
  }
  if (libdeflate_crc32(0, array.data(), array.size()) != entry.checksum)
    file.name.failDamaged("a wrong checksum");
  return decodeNpy({array, file.name}, std::move(inflated));
}

}  // namespace rgbd
