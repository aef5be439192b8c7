#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace rgbd {

enum class ErrorCode : uint8_t {
  InvalidArgument,
  EmptyFile,
  UnsupportedFormat,
  DamagedFile,
  TooLarge,
  SizeMismatch,
  NotDepth,
  SwappedInputs,
  EmptyDepth,
  DepthRequired,
  InvalidWeights,
};

/// Every failure of the core except std::bad_alloc. `what()` reads "code-name: message".
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message);
  ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
};

}  // namespace rgbd
