option(RGBD_QUICK_LINK "Skip Binaryen's optimiser and keep function names, for development" OFF)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(core ${sources})
target_link_libraries(core PRIVATE rgbd::insides)
# The bindings only pass data along, so size matters more than speed.
target_compile_options(core PRIVATE -Os -Wall -Wextra -Wno-missing-field-initializers)

if(RGBD_RELAXED_SIMD)
  set_target_properties(core PROPERTIES OUTPUT_NAME relaxed)
else()
  set_target_properties(core PROPERTIES OUTPUT_NAME simd128)
  target_link_options(core PRIVATE --emit-tsd=simd128.d.ts)
endif()

target_link_options(core PRIVATE
  -lembind --no-entry -fwasm-exceptions -Wno-version-check
  -sMODULARIZE -sEXPORT_ES6 -sFILESYSTEM=0
  # The package reads the wasm itself, so this glue also serves Node, with no import of Node's.
  -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=instantiateWasm
  # No generated code at run time: a content security policy would refuse it.
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=16MB -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=1MB
  -sEXPORTED_RUNTIME_METHODS=HEAPU8,getExceptionMessage,decrementExceptionRefcount,stackSave,stackRestore
  "$<$<BOOL:${RGBD_QUICK_LINK}>:-O1;--profiling-funcs;-sASSERTIONS=0>")
