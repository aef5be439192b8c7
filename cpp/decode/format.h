#pragma once

#include <cstdint>
#include <string>

namespace rgbd {

/// Where a picture lay.
enum class Placement : uint8_t { WholeFile, SideBySide, Embedded, Memory };

/// How a picture was stored.
struct Format {
  /// Such as "png", or "array".
  std::string container;
  Placement placement = Placement::WholeFile;
  /// How depth was drawn in colours, such as "jet". Empty for plain values.
  std::string coding;

  /// For people to read: "png", or "png (side by side, jet)".
  std::string text() const;
};

}  // namespace rgbd
