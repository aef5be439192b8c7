#include "decode/format.h"

namespace rgbd {

std::string Format::text() const {
  std::string notes;
  if (placement == Placement::SideBySide) notes = "side by side";
  if (placement == Placement::Embedded) notes = "embedded";
  if (!coding.empty()) notes += (notes.empty() ? "" : ", ") + coding;
  return notes.empty() ? container : container + " (" + notes + ")";
}

}  // namespace rgbd
