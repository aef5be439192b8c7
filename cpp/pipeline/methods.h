#pragma once

#include "methods/method.h"

namespace rgbd {

std::span<const Method> allMethods();

/// Throws InvalidArgument, with the names that there are, for any other name.
const Method& findMethod(std::string_view name);

}  // namespace rgbd
