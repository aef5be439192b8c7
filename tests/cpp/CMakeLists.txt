fetch_source(googletest)
set(BUILD_GMOCK OFF CACHE BOOL "")
add_subdirectory(${googletest_SOURCE_DIR} googletest EXCLUDE_FROM_ALL)

# One program for each file, so that one part can be rebuilt and run alone.
file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
foreach(source ${tests})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE rgbd::insides rgbd_header_libraries rgbd_deflate GTest::gtest_main)
  target_compile_options(${name} PRIVATE -O0)
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

add_subdirectory(${PROJECT_SOURCE_DIR}/examples/native native_example)
add_test(NAME native_example WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND saliency
  weights/pixel-fusion.safetensors examples/samples/duck.jpg examples/samples/duck-depth.png)
set_tests_properties(native_example PROPERTIES
  PASS_REGULAR_EXPRESSION "^[0-9]+x[0-9]+ at [0-9]+,[0-9]+, score (0\\.[7-9]|1)"
  FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error")
