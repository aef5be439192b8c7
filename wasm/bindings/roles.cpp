#include "picture/roles.h"

#include "bridge.h"
#include "picture/picture.h"

namespace rgbd::js {
namespace {

EMSCRIPTEN_DECLARE_VAL_TYPE(CluesList)
EMSCRIPTEN_DECLARE_VAL_TYPE(RoleNames)

RoleNames guess(const CluesList& list) {
  constexpr std::array kNames{"photo", "depth", "mask"};
  const auto clues =
      emscripten::vecFromJSArray<const RoleClues*>(list, emscripten::allow_raw_pointers());
  const val names = val::array();
  for (const Role role : guessRoles(clues))
    names.call<void>("push", val(kNames[static_cast<size_t>(role)]));
  return RoleNames(names);
}

}  // namespace

EMSCRIPTEN_BINDINGS(roles) {
  using namespace emscripten;
  register_type<CluesList>("RoleClues[]");
  register_type<RoleNames>("('photo' | 'depth' | 'mask')[]");
  // It uses the raster up.
  class_<RoleClues>("RoleClues").constructor(+[](Raster& picture) {
    return new RoleClues(readClues(std::move(picture)));
  });
  function("guessRoles", &guess);
  function(
      "hasDepthColors", +[](const Picture& picture) { return hasDepthColors(picture.photo()); });
}

}  // namespace rgbd::js
