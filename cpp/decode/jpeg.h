// The structure of a JPEG file (ITU-T T.81, annex B), for what stb_image does not tell: the
// metadata, where the picture ends, and whether all of it is there.
#pragma once

#include <vector>

#include "decode/file.h"

namespace rgbd {

struct JpegLayout {
  Size size;
  int components = 0;
  int orientation = 1;
  std::vector<uint8_t> profile;
  std::string xmp;
  /// XMP too long for one segment is a second document, in pieces.
  std::string extendedXmp;
  /// Where the coded data of the last scan stops.
  size_t scansEnd = 0;
  /// Where the picture stops. Phones append more pictures after it.
  size_t end = 0;
};

/// Throws if the picture is too large, or lacks a scan or a restart interval.
JpegLayout readJpegLayout(const File& file);

struct AppendedJpeg {
  size_t start = 0;
  std::string xmp;
};

/// The JPEGs after the picture that carry XMP. They are found by content, since editors that
/// rewrite the metadata often leave the offsets in the MPF index stale.
std::vector<AppendedJpeg> findAppendedJpegs(const File& file, const JpegLayout& layout);

/// The picture alone, changed so that a decoder fails if it runs out of coded data, where it would
/// have filled the rest with grey.
std::vector<uint8_t> withTripwire(const File& file, const JpegLayout& layout);

}  // namespace rgbd
