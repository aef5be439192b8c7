// The formats that stb_image decodes. Each function first checks what stb_image does not.
#pragma once

#include "decode/raster.h"

namespace rgbd {

/// `orientation` overrides the file's own, as for a picture that turns with the one around it.
Raster decodeJpeg(const File& file, std::optional<int> orientation);
Raster decodePng(const File& file, std::optional<int> orientation);
Raster decodeBmp(const File& file);
/// Of an animation, the first frame.
Raster decodeGif(const File& file);

}  // namespace rgbd
