// https://github.com/huggingface/safetensors#format
#pragma once

#include <nlohmann/json.hpp>
#include <vector>

#include "rgbd/image.h"

namespace rgbd {

template <class Value>
struct Tensor {
  std::vector<int> shape;
  std::vector<Value> values;
};

/// It is not empty, and its bytes are as many as its type and shape need.
struct StoredTensor {
  std::string type;
  std::vector<int> shape;
  Bytes bytes;
};

/// Throws unless the value is a whole number from 0 to 2³¹ − 1.
int readCount(const nlohmann::json& value);

/// A view of a file's bytes. Any fault in them is thrown as a std::exception.
class Safetensors {
 public:
  explicit Safetensors(Bytes file);

  /// An entry of the metadata, or "" if there is none.
  std::string metadata(const std::string& key) const;

  /// All the tensors' bytes.
  Bytes data() const { return data_; }

  bool has(const std::string& name) const { return header_.contains(name); }
  StoredTensor stored(const std::string& name) const;

  /// Reads float16 and float32.
  Tensor<float> floats(const std::string& name) const;

 private:
  nlohmann::json header_;
  Bytes data_;
};

}  // namespace rgbd
