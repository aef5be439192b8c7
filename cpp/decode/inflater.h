#pragma once

#include <libdeflate.h>

#include <memory>

namespace rgbd {

using Inflater = std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)>;

/// Null if there is no memory for one.
inline Inflater makeInflater() {
  return {libdeflate_alloc_decompressor(), libdeflate_free_decompressor};
}

}  // namespace rgbd
