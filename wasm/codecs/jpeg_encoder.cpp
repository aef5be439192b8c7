#include <cstdio>
#include <span>

// It needs <cstdio> first.
#include <jpeglib.h>

#include "encoder.h"
#include "rgbd/pixel.h"

namespace {

/// From this quality up, colour keeps its full resolution.
constexpr int kFullColorQuality = 90;

constexpr rgbd::Rgba kWhite{255, 255, 255, 255};

}  // namespace

void encode(int width, int height, int quality) {
  jpeg_error_mgr errors{};
  jpeg_compress_struct jpeg{.err = jpeg_std_error(&errors)};
  // The caller has checked the size and the quality, so nothing else can go wrong.
  errors.error_exit = [](j_common_ptr) { fail(Failure::OutOfMemory, ""); };
  jpeg_create_compress(&jpeg);
  uint8_t* file = nullptr;
  unsigned long length = 0;
  jpeg_mem_dest(&jpeg, &file, &length);

  jpeg.image_width = width;
  jpeg.image_height = height;
  jpeg.input_components = 4;
  jpeg.in_color_space = JCS_EXT_RGBX;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, quality, TRUE);
  jpeg.optimize_coding = TRUE;
  if (quality >= kFullColorQuality) {
    jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
  }

  jpeg_start_compress(&jpeg, TRUE);
  const std::span row(allocate<rgbd::Rgba>(width), width);
  JSAMPROW samples = &row.front().r;
  for (int y = 0; y < height; ++y) {
    readRows(samples, y, 1);
    for (rgbd::Rgba& pixel : row) {
      if (pixel.a < 255) pixel = over(pixel, kWhite);
    }
    jpeg_write_scanlines(&jpeg, &samples, 1);
  }
  jpeg_finish_compress(&jpeg);
  finish(file, length);
}
