file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(rgbd_training MODULE ${sources})
set_target_properties(rgbd_training PROPERTIES PREFIX "" SUFFIX .so)
target_link_libraries(rgbd_training PRIVATE rgbd::insides)
