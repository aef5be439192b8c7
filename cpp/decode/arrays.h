// Formats that are a line of text and then bare numbers.
#pragma once

#include "decode/raster.h"

namespace rgbd {

/// PGM and PPM, in binary or as text. 16-bit samples may come in either byte order.
Raster decodeNetpbm(const File& file);
Raster decodePfm(const File& file);
/// `storage` is empty, or owns the file's bytes and may become the result.
Raster decodeNpy(const File& file, Image<uint8_t> storage = {});
/// The only large array in the archive, or the one that is named as depth.
Raster decodeNpz(const File& file);

}  // namespace rgbd
