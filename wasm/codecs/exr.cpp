#include <openexr.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <span>
#include <string_view>

#include "decoder.h"

namespace {

std::span<const uint8_t> contents;
bool hasReadHeader = false;

void check(exr_result_t result) {
  if (result == EXR_ERR_SUCCESS) return;
  if (result == EXR_ERR_OUT_OF_MEMORY) fail(Failure::OutOfMemory, "");
  fail(Failure::Damaged, exr_get_default_error_message(result));
}

int64_t readBytes(exr_const_context_t, void*, void* buffer, uint64_t wanted, uint64_t offset,
                  exr_stream_error_func_ptr_t) {
  const auto rest = contents.subspan(std::min<uint64_t>(offset, contents.size()));
  // The library reads ahead for the header. Later, it would fill what is missing with zeros.
  if (hasReadHeader && wanted > rest.size()) fail(Failure::Damaged, "it ends too soon");
  const size_t count = std::min<uint64_t>(wanted, rest.size());
  std::memcpy(buffer, rest.data(), count);
  return count;
}

exr_context_t openContents() {
  exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
  settings.error_handler_fn = [](exr_const_context_t, exr_result_t, const char*) {};
  settings.read_fn = readBytes;
  settings.size_fn = [](exr_const_context_t, void*) -> int64_t { return contents.size(); };
  exr_context_t context = nullptr;
  check(exr_start_read(&context, "EXR", &settings));
  hasReadHeader = true;
  return context;
}

struct Choice {
  int part = 0;
  int count = 1;
  /// Indices into the part's channels: one, or red, green and blue.
  std::array<int, 3> channels{};
  int bits = 32;
};

/// How surely a channel, named like "Z" or "ViewLayer.Depth.Z", holds depth.
int depthRank(std::string_view name) {
  if (name == "Z") return 3;
  const auto mentions = [&](std::string_view word) {
    return !std::ranges::search(name, word, {}, [](char letter) { return letter | 0x20; }).empty();
  };
  if (!name.ends_with(".A") && (mentions("depth") || mentions("dispar"))) return 2;
  return name == "Y" ? 1 : 0;
}

/// A channel named as depth, or else the first part's colours, or else its first channel.
Choice chooseChannels(exr_context_t context) {
  int parts = 0;
  check(exr_get_count(context, &parts));
  Choice choice;
  int bestRank = -1;
  for (int part = 0; part < parts; ++part) {
    const exr_attr_chlist_t* list = nullptr;
    check(exr_get_channels(context, part, &list));
    std::array<int, 3> colors{-1, -1, -1};
    for (int index = 0; index < list->num_channels; ++index) {
      const exr_attr_chlist_entry_t& channel = list->entries[index];
      const std::string_view name = channel.name.str;
      if (channel.x_sampling != 1 || channel.y_sampling != 1 || name == "A") continue;
      const int bits = channel.pixel_type == EXR_PIXEL_HALF ? 16 : 32;
      const size_t color = name.size() == 1 ? std::string_view("RGB").find(name) : 3;
      if (color < 3) colors[color] = index;
      const bool completesColors = color < 3 && std::ranges::min(colors) >= 0;
      const int rank = completesColors ? 1 : depthRank(name);
      if (rank <= bestRank) continue;
      bestRank = rank;
      choice = completesColors ? Choice{part, 3, colors, bits} : Choice{part, 1, {index}, bits};
    }
  }
  if (bestRank < 0) fail(Failure::Unsupported, "an EXR with no channel that could be depth");
  return choice;
}

/// The samples as the file says to show them. Where it has none, they are NaN.
const float* placeInFrame(const float* samples, exr_attr_box2i_t window, exr_attr_box2i_t frame,
                          int channels) {
  if (std::memcmp(&window, &frame, sizeof frame) == 0) return samples;
  const auto offsetIn = [&](exr_attr_box2i_t box, int x, int y) {
    return ((y - box.min.y) * (box.max.x - box.min.x + 1) + (x - box.min.x)) * channels;
  };
  const int count = offsetIn(frame, frame.max.x, frame.max.y) + channels;
  auto* framed = allocate<float>(count);
  std::fill_n(framed, count, NAN);
  const int left = std::max(window.min.x, frame.min.x);
  const int right = std::min(window.max.x, frame.max.x);
  for (int y = std::max(window.min.y, frame.min.y);
       y <= std::min(window.max.y, frame.max.y) && left <= right; ++y) {
    std::copy_n(samples + offsetIn(window, left, y), (right - left + 1) * channels,
                framed + offsetIn(frame, left, y));
  }
  return framed;
}

}  // namespace

void decode(const uint8_t* file, size_t length) {
  contents = {file, length};
  exr_context_t context = openContents();
  const auto [part, count, channels, bits] = chooseChannels(context);
  exr_attr_box2i_t window;
  check(exr_get_data_window(context, part, &window));
  checkSize(1.0 + window.max.x - window.min.x, 1.0 + window.max.y - window.min.y);
  exr_attr_box2i_t frame;
  check(exr_get_display_window(context, part, &frame));
  checkSize(1.0 + frame.max.x - frame.min.x, 1.0 + frame.max.y - frame.min.y);
  const int width = window.max.x - window.min.x + 1;
  const int height = window.max.y - window.min.y + 1;

  exr_storage_t storage;
  check(exr_get_storage(context, part, &storage));
  int32_t blockWidth = width;
  int32_t blockHeight = 0;
  if (storage == EXR_STORAGE_TILED) {
    check(exr_get_tile_sizes(context, part, 0, 0, &blockWidth, &blockHeight));
  } else if (storage == EXR_STORAGE_SCANLINE) {
    check(exr_get_scanlines_per_chunk(context, part, &blockHeight));
  } else {
    fail(Failure::Unsupported, "a deep EXR");
  }

  auto* samples = allocate<float>(static_cast<uint64_t>(width) * height * count);
  exr_decode_pipeline_t pipeline = EXR_DECODE_PIPELINE_INITIALIZER;
  for (int top = 0; top < height; top += blockHeight) {
    for (int left = 0; left < width; left += blockWidth) {
      exr_chunk_info_t chunk;
      check(storage == EXR_STORAGE_TILED
                ? exr_read_tile_chunk_info(context, part, left / blockWidth, top / blockHeight, 0,
                                           0, &chunk)
                : exr_read_scanline_chunk_info(context, part, window.min.y + top, &chunk));
      const auto prepare =
          pipeline.channels == nullptr ? exr_decoding_initialize : exr_decoding_update;
      check(prepare(context, part, &chunk, &pipeline));
      for (int index = 0; index < count; ++index) {
        exr_coding_channel_info_t& channel = pipeline.channels[channels[index]];
        channel.decode_to_ptr =
            reinterpret_cast<uint8_t*>(samples + (top * width + left) * count + index);
        channel.user_data_type = EXR_PIXEL_FLOAT;
        channel.user_bytes_per_element = sizeof(float);
        channel.user_pixel_stride = count * sizeof(float);
        channel.user_line_stride = width * channel.user_pixel_stride;
      }
      check(exr_decoding_choose_default_routines(context, part, &pipeline));
      // A chunk that would not shrink is stored as it is, which this version forgets for B44.
      if (chunk.packed_size == chunk.unpacked_size) pipeline.decompress_fn = nullptr;
      check(exr_decoding_run(context, part, &pipeline));
    }
  }
  finish(placeInFrame(samples, window, frame, count), frame.max.x - frame.min.x + 1,
         frame.max.y - frame.min.y + 1, count, Number::Float, 32, bits);
}
