#include "methods/method.h"

#include "rgbd/error.h"

namespace rgbd {

Network& MethodInput::network() const {
  if (options_.network == nullptr)
    throw Error(ErrorCode::InvalidWeights, "This method needs weights.");
  return *options_.network;
}

Network& MethodInput::backbone() const {
  if (options_.backbone == nullptr)
    throw Error(ErrorCode::InvalidWeights, "This method needs its backbone's weights.");
  return *options_.backbone;
}

bool MethodInput::isOn(std::string_view step) const {
  const auto found = options_.switches.find(step);
  return found == options_.switches.end() || found->second;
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
