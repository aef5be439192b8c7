# Third-party code, pinned in sources.json. To use a copy that is already on disk, set
# FETCHCONTENT_SOURCE_DIR_<NAME>.
include(FetchContent)
file(READ ${CMAKE_CURRENT_LIST_DIR}/sources.json pinned_sources)

# Sets <name>_SOURCE_DIR, and leaves the library's own CMake project alone.
macro(fetch_source name)
  string(JSON url GET ${pinned_sources} ${name} upstream)
  FetchContent_Declare(${name} URL ${url} SOURCE_SUBDIR no-project)
  FetchContent_MakeAvailable(${name})
endmacro()

foreach(name xnnpack pthreadpool fxdiv stb eigen libdeflate json lcms)
  fetch_source(${name})
endforeach()

add_library(rgbd_header_libraries INTERFACE)
target_include_directories(rgbd_header_libraries SYSTEM INTERFACE
  ${stb_SOURCE_DIR} ${eigen_SOURCE_DIR} ${json_SOURCE_DIR}/include)
target_compile_definitions(rgbd_header_libraries INTERFACE EIGEN_NO_IO JSON_NO_IO)

file(GLOB deflate_sources ${libdeflate_SOURCE_DIR}/lib/*.c ${libdeflate_SOURCE_DIR}/lib/*/*.c)
add_library(rgbd_deflate STATIC ${deflate_sources})
target_include_directories(rgbd_deflate SYSTEM PUBLIC ${libdeflate_SOURCE_DIR})

file(GLOB lcms_sources ${lcms_SOURCE_DIR}/src/*.c)
add_library(rgbd_lcms STATIC ${lcms_sources})
target_include_directories(rgbd_lcms SYSTEM PUBLIC ${lcms_SOURCE_DIR}/include)
target_compile_definitions(rgbd_lcms PUBLIC CMS_NO_REGISTER_KEYWORD PRIVATE CMS_NO_HALF_SUPPORT)
# It only prepares tables, for nearly all photos.
target_compile_options(rgbd_lcms PRIVATE -w -Os)

include(${CMAKE_CURRENT_LIST_DIR}/xnnpack.cmake)
