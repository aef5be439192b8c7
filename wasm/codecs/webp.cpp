#include <src/webp/decode.h>
#include <src/webp/demux.h>

#include "decoder.h"

void decode(const uint8_t* file, size_t length) {
  int width = 0;
  int height = 0;
  if (WebPGetInfo(file, length, &width, &height) != 0) checkSize(width, height);

  // Of an animation, this is the first frame.
  const WebPData data{file, length};
  const WebPDemuxer* parts = WebPDemux(&data);
  WebPIterator frame;
  if (parts == nullptr || WebPDemuxGetFrame(parts, 1, &frame) == 0) {
    fail(Failure::Damaged, "it has no whole picture");
  }
  WebPChunkIterator icc;
  if (WebPDemuxGetChunk(parts, "ICCP", 1, &icc) != 0) setProfile(icc.chunk.bytes, icc.chunk.size);
  WebPChunkIterator exif;
  if (WebPDemuxGetChunk(parts, "EXIF", 1, &exif) != 0) setExif(exif.chunk.bytes, exif.chunk.size);

  width = static_cast<int>(WebPDemuxGetI(parts, WEBP_FF_CANVAS_WIDTH));
  height = static_cast<int>(WebPDemuxGetI(parts, WEBP_FF_CANVAS_HEIGHT));
  checkSize(width, height);
  const int stride = 4 * width;
  const int size = stride * height;
  const int start = frame.y_offset * stride + 4 * frame.x_offset;
  auto* pixels = allocate<uint8_t>(size);
  const auto [bytes, count] = frame.fragment;
  if (WebPDecodeRGBAInto(bytes, count, pixels + start, size - start, stride) == nullptr) {
    fail(Failure::Damaged, "bad compressed data");
  }
  finish(pixels, width, height, 4, Number::Unsigned, 8, 8);
}
