#include "rgbd/error.h"

namespace rgbd {
namespace {

const char* nameOf(ErrorCode code) {
  switch (code) {
    case ErrorCode::InvalidArgument:
      return "invalid-argument";
    case ErrorCode::EmptyFile:
      return "empty-file";
    case ErrorCode::UnsupportedFormat:
      return "unsupported-format";
    case ErrorCode::DamagedFile:
      return "damaged-file";
    case ErrorCode::TooLarge:
      return "too-large";
    case ErrorCode::SizeMismatch:
      return "size-mismatch";
    case ErrorCode::NotDepth:
      return "not-depth";
    case ErrorCode::SwappedInputs:
      return "swapped-inputs";
    case ErrorCode::EmptyDepth:
      return "empty-depth";
    case ErrorCode::DepthRequired:
      return "depth-required";
    case ErrorCode::InvalidWeights:
      return "invalid-weights";
  }
  return "internal";
}

}  // namespace

Error::Error(ErrorCode code, const std::string& message)
    : std::runtime_error(nameOf(code) + (": " + message)), code_(code) {}

}  // namespace rgbd
