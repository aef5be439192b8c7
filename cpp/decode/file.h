#pragma once

#include <bit>
#include <cstring>
#include <string_view>

#include "rgbd/error.h"
#include "rgbd/image.h"

namespace rgbd {

/// What messages call an input: its role, and its file's name if it has one.
struct InputName {
  std::string text;

  /// Throws "The NAME PREDICATE".
  [[noreturn]] void fail(ErrorCode code, const std::string& predicate) const;
  [[noreturn]] void failCutShort() const;
  [[noreturn]] void failDamaged(const std::string& cause) const;

  /// The size that a header states, unless it is empty or past the limit.
  Size checkSize(double width, double height) const;
};

inline std::string_view asText(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// The number stored at `bytes`, which need not be aligned.
template <class Number>
Number loadNumber(const uint8_t* bytes, std::endian order) {
  uint8_t ordered[sizeof(Number)];
  std::memcpy(ordered, bytes, sizeof ordered);
  if (order != std::endian::native) std::ranges::reverse(ordered);
  return std::bit_cast<Number>(ordered);
}

/// A file's bytes. Reading past their end reports the file as cut short.
struct File {
  Bytes bytes;
  InputName name;

  Bytes slice(uint64_t offset, uint64_t length) const;

  template <class Number>
  Number numberAt(uint64_t offset, std::endian order = std::endian::big) const {
    return loadNumber<Number>(slice(offset, sizeof(Number)).data(), order);
  }
};

}  // namespace rgbd
