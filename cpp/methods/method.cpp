#include "methods/method.h"

#include "base/error.h"

namespace rgbd {

Network& MethodInput::network() const {
  if (network_ == nullptr) throw Error(ErrorCode::InvalidWeights, "This method needs weights.");
  return *network_;
}

bool MethodInput::isOn(std::string_view step) const {
  const auto found = switches_.find(step);
  return found == switches_.end() || found->second;
}

void Method::checkSwitches(const Switches& switches) const {
  for (const auto& [step, isOn] : switches) {
    if (std::ranges::find(steps, step) != steps.end()) continue;
    std::string known;
    for (const std::string_view own : steps) known.append(known.empty() ? "" : ", ").append(own);
    throw Error(ErrorCode::InvalidArgument,
                "The method " + std::string(name) + " has no step \"" + step + "\". " +
                    (known.empty() ? "Leave steps out." : "Its steps are " + known + "."));
  }
}

}  // namespace rgbd
