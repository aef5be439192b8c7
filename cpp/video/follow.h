#pragma once

#include "methods/choice.h"
#include "video/echo.h"

namespace rgbd {

/// What a user would give to choose the echo's object, in the pixels of a photo of
/// `size`. Empty if there is no object left.
Choice chooseAgain(const Echo& echo, Size size);

}  // namespace rgbd
