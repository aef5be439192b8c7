file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(rgbd_saliency STATIC ${sources})
add_library(rgbd::saliency ALIAS rgbd_saliency)
target_include_directories(rgbd_saliency PUBLIC include PRIVATE .)
target_compile_features(rgbd_saliency PUBLIC cxx_std_20)
target_compile_options(rgbd_saliency PRIVATE
  -Wall -Wextra -Wno-missing-field-initializers -fno-math-errno)
target_link_libraries(rgbd_saliency PRIVATE rgbd_header_libraries rgbd_deflate rgbd_lcms rgbd_xnnpack)

# With every header, for the bindings, the training code and the tests. These change in any release.
add_library(rgbd_insides INTERFACE)
add_library(rgbd::insides ALIAS rgbd_insides)
target_include_directories(rgbd_insides INTERFACE .)
target_link_libraries(rgbd_insides INTERFACE rgbd_saliency)

if(EMSCRIPTEN)
  target_compile_options(rgbd_saliency PUBLIC -fwasm-exceptions)
  set_source_files_properties(decode/stb_image.cpp PROPERTIES COMPILE_OPTIONS -msse2)
endif()
if(RGBD_TESTS)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  target_compile_options(rgbd_saliency PUBLIC ${sanitizers} -O1 -g1 -D_GLIBCXX_ASSERTIONS)
  target_link_options(rgbd_saliency PUBLIC ${sanitizers})
endif()
