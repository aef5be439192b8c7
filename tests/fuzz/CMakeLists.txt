# A project of its own, because libFuzzer needs Clang. run.mjs builds and runs it.
cmake_minimum_required(VERSION 3.24)
project(rgbd_fuzz LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
include(../../cmake/dependencies.cmake)

set(core ${CMAKE_CURRENT_SOURCE_DIR}/../../cpp)
set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
file(GLOB sources ${core}/base/*.cpp ${core}/decode/*.cpp ${core}/depth/*.cpp ${core}/picture/*.cpp
  ${core}/scene/*.cpp ${core}/regions/slic.cpp ${core}/regions/regions.cpp)
add_library(readers STATIC ${sources})
target_include_directories(readers PUBLIC ${core} ${core}/include)
target_link_libraries(readers PRIVATE rgbd_header_libraries rgbd_deflate rgbd_lcms)
target_compile_options(readers PUBLIC -O1 -g1 -D_GLIBCXX_ASSERTIONS ${sanitizers} -fsanitize=fuzzer-no-link)
target_link_options(readers PUBLIC ${sanitizers} -fsanitize=fuzzer)
target_compile_options(rgbd_lcms PRIVATE -fsanitize=address,fuzzer-no-link)
# stb_image lets the arithmetic on damaged pixels overflow. Its memory accesses are still checked.
set_source_files_properties(${core}/decode/stb_image.cpp PROPERTIES
  COMPILE_OPTIONS -fno-sanitize=signed-integer-overflow,shift)

add_executable(parse parse.cpp)
add_executable(interpret interpret.cpp)
target_link_libraries(parse PRIVATE readers)
target_link_libraries(interpret PRIVATE readers)

foreach(name integer_product kernels/integer model read_layer safetensors stored_weights)
  list(APPEND weights_sources ${core}/network/${name}.cpp)
endforeach()
add_executable(weights weights.cpp ${weights_sources})
target_link_libraries(weights PRIVATE readers rgbd_header_libraries rgbd_deflate)
