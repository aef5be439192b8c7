#include <src/webp/encode.h>

#include "encoder.h"

void encode(int width, int height, int quality) {
  WebPConfig config;
  WebPPicture picture;
  WebPMemoryWriter file;
  WebPMemoryWriterInit(&file);
  if (WebPConfigInit(&config) == 0 || WebPPictureInit(&picture) == 0) std::abort();
  config.quality = static_cast<float>(quality);
  picture.width = width;
  picture.height = height;
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = &file;

  auto* pixels = allocate<uint8_t>(4ULL * width * height);
  readRows(pixels, 0, height);
  if (WebPPictureImportRGBA(&picture, pixels, 4 * width) == 0) fail(Failure::OutOfMemory, "");
  // The encoder can use this room.
  std::free(pixels);

  if (WebPEncode(&config, &picture) == 0) {
    // The format has 512 kB for the modes of all blocks, and 16 MB for their coefficients.
    const bool isTooDetailed = picture.error_code == VP8_ENC_ERROR_PARTITION0_OVERFLOW ||
                               picture.error_code == VP8_ENC_ERROR_PARTITION_OVERFLOW;
    fail(isTooDetailed ? Failure::Unsupported : Failure::OutOfMemory, "");
  }
  finish(file.mem, file.size);
}
