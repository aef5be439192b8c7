#pragma once

#include <libdeflate.h>

#include <nlohmann/json.hpp>

#include "network/safetensors.h"

namespace rgbd::test {

/// A weights file with its checksum made right again, so that its damage reaches the other checks.
inline std::vector<uint8_t> reseal(Bytes file) {
  const Safetensors tensors(file);
  const std::string graphs = tensors.metadata("graphs");
  const Bytes data = tensors.data();
  auto header = nlohmann::json::parse(std::string(file.data() + 8, data.data()));
  header["__metadata__"]["crc32"] = std::to_string(libdeflate_crc32(
      libdeflate_crc32(0, graphs.data(), graphs.size()), data.data(), data.size()));
  const std::string text = header.dump();
  std::vector<uint8_t> sealed;
  sealed.reserve(8 + text.size() + data.size());
  for (int byte = 0; byte < 8; ++byte) sealed.push_back(uint64_t{text.size()} >> (8 * byte));
  sealed.insert(sealed.end(), text.begin(), text.end());
  sealed.insert(sealed.end(), data.begin(), data.end());
  return sealed;
}

}  // namespace rgbd::test
