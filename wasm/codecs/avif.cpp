#include <avif/avif.h>

#include <cstring>

#include "decoder.h"

namespace {

void check(avifResult result) {
  if (result == AVIF_RESULT_OK) return;
  if (result == AVIF_RESULT_OUT_OF_MEMORY) fail(Failure::OutOfMemory, "");
  if (result == AVIF_RESULT_NOT_IMPLEMENTED || result == AVIF_RESULT_REFORMAT_FAILED) {
    fail(Failure::Unsupported, "an AVIF with unusual samples");
  }
  fail(Failure::Damaged, avifResultToString(result));
}

/// As EXIF's. The picture is turned anticlockwise, and then mirrored.
int orientationOf(const avifImage& image) {
  constexpr int kByMirrorAndTurns[3][4] = {{1, 8, 3, 6}, {4, 5, 2, 7}, {2, 7, 4, 5}};
  const int turns = (image.transformFlags & AVIF_TRANSFORM_IROT) != 0 ? image.irot.angle % 4 : 0;
  const int mirror =
      (image.transformFlags & AVIF_TRANSFORM_IMIR) != 0 ? 1 + image.imir.axis % 2 : 0;
  return kByMirrorAndTurns[mirror][turns];
}

}  // namespace

void decode(const uint8_t* file, size_t length) {
  avifDecoder* decoder = avifDecoderCreate();
  if (decoder == nullptr) fail(Failure::OutOfMemory, "");
  // As browsers do, for the files of older encoders.
  decoder->strictFlags = AVIF_STRICT_DISABLED;
  decoder->ignoreExif = decoder->ignoreXMP = AVIF_TRUE;
  decoder->imageDimensionLimit = 0;
  check(avifDecoderSetIOMemory(decoder, file, length));
  check(avifDecoderParse(decoder));
  const avifImage& image = *decoder->image;
  checkSize(image.width, image.height);
  // Of an animation, this is the first frame.
  check(avifDecoderNextImage(decoder));
  checkSize(image.width, image.height);
  if (image.icc.size > 0) setProfile(image.icc.data, image.icc.size);
  setOrientation(orientationOf(image));

  avifRGBImage rgb;
  avifRGBImageSetDefaults(&rgb, &image);
  rgb.depth = 8;
  rgb.rowBytes = 4 * rgb.width;
  rgb.pixels = allocate<uint8_t>(uint64_t{rgb.rowBytes} * rgb.height);
  check(avifImageYUVToRGB(&image, &rgb));

  avifCropRect shown{0, 0, rgb.width, rgb.height};
  avifCropRect stated;
  if ((image.transformFlags & AVIF_TRANSFORM_CLAP) != 0 &&
      avifCropRectFromCleanApertureBox(&stated, &image.clap, rgb.width, rgb.height,
                                       &decoder->diag) != 0) {
    shown = stated;
  }
  for (uint32_t y = 0; y < shown.height; ++y) {
    std::memmove(rgb.pixels + 4 * y * shown.width,
                 rgb.pixels + (shown.y + y) * rgb.rowBytes + 4 * shown.x, 4 * shown.width);
  }
  finish(rgb.pixels, static_cast<int>(shown.width), static_cast<int>(shown.height), 4,
         Number::Unsigned, 8, 8);
}
