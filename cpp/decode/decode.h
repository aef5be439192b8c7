// Files to pictures. WebP, AVIF, HEIC, TIFF and EXR are only recognised here: the package decodes
// them.
#pragma once

#include "decode/raster.h"

namespace rgbd {

/// The name of the format, such as "jpeg". Throws if it is not one that can be read.
std::string formatOf(const File& file);

/// How much of a file's start `identify` needs.
constexpr int kHeadSize = 1 << 17;

/// The format, from a file's first bytes. Throws TooLarge if they state a size past the limit, so
/// that the file can be refused before it is copied or anything is decoded.
std::string identify(const File& head);

/// The upright picture. `orientation` overrides the file's own. `storage` may own the file's bytes,
/// which lets a large array be read where it lies.
Raster decodeRaster(const File& file, std::optional<int> orientation = {},
                    Image<uint8_t> storage = {});

}  // namespace rgbd
