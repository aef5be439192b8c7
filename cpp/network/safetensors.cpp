#include "network/safetensors.h"

#include <cmath>
#include <stdexcept>

#include "base/half.h"
#include "base/simd.h"

namespace rgbd {
namespace {

/// 0 for a type that weights files do not use.
int valueSize(const std::string& type) {
  if (type == "F32") return 4;
  if (type == "F16") return 2;
  return type == "I8" || type == "U8" ? 1 : 0;
}

}  // namespace

int readCount(const nlohmann::json& value) {
  if (!value.is_number_unsigned() || value.get<uint64_t>() > INT32_MAX) {
    throw std::runtime_error("it has a size that is not a count");
  }
  return value.get<int>();
}

Safetensors::Safetensors(Bytes file) {
  constexpr size_t kLengthSize = sizeof(uint64_t);
  if (file.size() <= kLengthSize || file[kLengthSize] != '{') {
    throw std::runtime_error("it is not a safetensors file");
  }
  const auto length = simd::load<uint64_t>(file.data());
  if (length > file.size() - kLengthSize) throw std::runtime_error("it is cut short");
  const Bytes header = file.subspan(kLengthSize, length);
  header_ = nlohmann::json::parse(std::string(header.begin(), header.end()));
  data_ = file.subspan(kLengthSize + length);
}

std::string Safetensors::metadata(const std::string& key) const {
  return header_.contains("__metadata__") ? header_["__metadata__"].value(key, "") : "";
}

StoredTensor Safetensors::stored(const std::string& name) const {
  const nlohmann::json& entry = header_.at(name);
  const size_t start = readCount(entry.at("data_offsets").at(0));
  const size_t end = readCount(entry.at("data_offsets").at(1));
  if (start > end || end > data_.size()) throw std::runtime_error("it is cut short");
  StoredTensor tensor{entry.at("dtype").get<std::string>(), {}, data_.subspan(start, end - start)};
  for (const auto& length : entry.at("shape")) tensor.shape.push_back(readCount(length));

  double expected = valueSize(tensor.type);
  for (const int length : tensor.shape) expected *= length;
  if (expected == 0 || expected != static_cast<double>(tensor.bytes.size())) {
    throw std::runtime_error(name + " does not have the size of its type and shape");
  }
  return tensor;
}

Tensor<float> Safetensors::floats(const std::string& name) const {
  const auto [type, shape, bytes] = stored(name);
  if (type != "F16" && type != "F32") throw std::runtime_error(name + " is not F16 or F32");
  const bool isHalf = type == "F16";

  Tensor<float> tensor{shape, std::vector<float>(bytes.size() / valueSize(type))};
  bool finite = true;
  for (size_t i = 0; i < tensor.values.size(); ++i) {
    tensor.values[i] = isHalf ? static_cast<float>(simd::load<Half>(&bytes[2 * i]))
                              : simd::load<float>(&bytes[4 * i]);
    finite &= std::isfinite(tensor.values[i]);
  }
  if (!finite) throw std::runtime_error(name + " holds NaN or infinity");
  return tensor;
}

}  // namespace rgbd
