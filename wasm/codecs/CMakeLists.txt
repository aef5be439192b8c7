# The decoders of rare formats, and the encoders. Each is a wasm module of its own, with no glue,
# fetched on first use. The libraries' own CMake projects spend minutes probing a system that is
# not there.
foreach(name zlib libwebp libtiff openexr libavif dav1d libjpeg)
  fetch_source(${name})
endforeach()

function(add_codec name entry)
  cmake_parse_arguments(PARSE_ARGV 2 library "" "" "SOURCES;INCLUDES")
  add_library(${name}_library STATIC ${library_SOURCES})
  target_include_directories(${name}_library SYSTEM PUBLIC
    ${library_INCLUDES} ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_options(${name}_library PRIVATE -w -O2)

  add_executable(${name} ${name}.cpp)
  set_target_properties(${name} PROPERTIES SUFFIX .wasm)
  target_link_libraries(${name} PRIVATE ${name}_library codec_zlib)
  target_compile_options(${name} PRIVATE -Wall -Wextra -Wno-missing-field-initializers -fno-exceptions)
  target_link_options(${name} PRIVATE --no-entry -Wno-version-check -O2 -sMALLOC=emmalloc
    -sEXPORTED_FUNCTIONS=_malloc,_${entry} -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0
    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=4MB -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=1MB)
endfunction()

set(zlib_sources adler32 compress crc32 deflate inffast inflate inftrees trees uncompr zutil)
list(TRANSFORM zlib_sources REPLACE "(.+)" "${zlib_SOURCE_DIR}/\\1.c")
add_library(codec_zlib STATIC ${zlib_sources})
target_include_directories(codec_zlib SYSTEM PUBLIC ${zlib_SOURCE_DIR})
target_compile_definitions(codec_zlib PRIVATE DYNAMIC_CRC_TABLE)
target_compile_options(codec_zlib PRIVATE -w -O2)

set(webp ${libwebp_SOURCE_DIR}/src)
file(GLOB webp_sources ${webp}/dec/*.c ${webp}/dsp/*.c ${webp}/utils/*.c ${webp}/demux/demux.c)
list(FILTER webp_sources EXCLUDE REGEX
  "(_(mips.*|msa|neon|sse.*)|/(cost|enc|lossless_enc|ssim|bit_writer_utils|huffman_encode_utils))\\.c$")
add_codec(webp decode SOURCES ${webp_sources} INCLUDES ${libwebp_SOURCE_DIR})

file(GLOB webp_encoder_sources ${webp}/enc/*.c ${webp}/dsp/*.c ${webp}/utils/*.c
  ${libwebp_SOURCE_DIR}/sharpyuv/*.c)
list(FILTER webp_encoder_sources EXCLUDE REGEX "_(mips.*|msa|neon|sse41)\\.c$")
add_codec(webp_encoder encode SOURCES ${webp_encoder_sources} INCLUDES ${libwebp_SOURCE_DIR})
# Emscripten turns the library's SSE2 into wasm SIMD.
target_compile_options(webp_encoder_library PRIVATE -msse2)
target_compile_definitions(webp_encoder_library PRIVATE EMSCRIPTEN WEBP_DISABLE_STATS)

set(jpeg ${libjpeg_SOURCE_DIR})
function(configure_libjpeg)
  set(JPEG_LIB_VERSION 62)
  set(BITS_IN_JSAMPLE 8)
  set(MEM_SRCDST_SUPPORTED ON)
  set(HAVE_BUILTIN_CTZL ON)
  set(INLINE inline)
  set(SIZE_T 4)
  foreach(header jconfig jconfigint jversion)
    configure_file(${jpeg}/${header}.h.in ${header}.h)
  endforeach()
endfunction()
configure_libjpeg()
set(jpeg_sources jcapimin jcapistd jccoefct jccolor jcdctmgr jchuff jcinit jcmainct jcmarker jcmaster
  jcomapi jcparam jcphuff jcprepct jcsample jdatadst jerror jfdctflt jfdctfst jfdctint jmemmgr
  jmemnobs jsimd_none jutils)
list(TRANSFORM jpeg_sources REPLACE "(.+)" "${jpeg}/\\1.c")
add_codec(jpeg_encoder encode SOURCES ${jpeg_sources} INCLUDES ${jpeg})
target_compile_definitions(jpeg_encoder_library PRIVATE NO_GETENV NO_PUTENV)
target_include_directories(jpeg_encoder PRIVATE ${PROJECT_SOURCE_DIR}/cpp/include)

set(tiff ${libtiff_SOURCE_DIR}/libtiff)
function(configure_libtiff)
  foreach(feature LZW_SUPPORT PACKBITS_SUPPORT ZIP_SUPPORT STRIPCHOP_DEFAULT
      DEFAULT_EXTRASAMPLE_AS_ALPHA HAVE_IEEEFP HAVE_ASSERT_H HAVE_FCNTL_H HAVE_SYS_TYPES_H HAVE_UNISTD_H)
    set(${feature} ON)
  endforeach()
  foreach(bits 8 16 32 64)
    set(TIFF_INT${bits}_T int${bits}_t)
    set(TIFF_UINT${bits}_T uint${bits}_t)
  endforeach()
  set(TIFF_SSIZE_T int32_t)
  set(SIZEOF_SIZE_T 4)
  set(HOST_BIG_ENDIAN 0)
  set(STRIP_SIZE_DEFAULT 8192)
  set(TIFF_MAX_DIR_COUNT 1024)
  foreach(header tif_config tiffconf tiffvers)
    configure_file(${tiff}/${header}.h.cmake.in ${header}.h)
  endforeach()
endfunction()
configure_libtiff()
file(GLOB tiff_sources ${tiff}/tif_*.c)
list(FILTER tiff_sources EXCLUDE REGEX
  "_(fax3|fax3sm|jbig|jpeg|jpeg_12|lerc|luv|lzma|next|ojpeg|pixarlog|print|thunder|version|webp|win32|zstd)\\.c$")
add_codec(tiff decode SOURCES ${tiff_sources} INCLUDES ${tiff} ${zlib_SOURCE_DIR})

set(exr ${openexr_SOURCE_DIR}/src/lib/OpenEXRCore)
set(OpenEXR_VERSION_MAJOR 3)
set(OpenEXR_VERSION_MINOR 1)
set(OpenEXR_VERSION_PATCH 13)
foreach(header OpenEXRConfig OpenEXRConfigInternal IlmThreadConfig)
  configure_file(${openexr_SOURCE_DIR}/cmake/${header}.h.in ${header}.h)
endforeach()
# Without Imath, OpenEXR converts half floats itself.
file(CONFIGURE OUTPUT ImathConfig.h CONTENT "")
file(GLOB exr_sources ${exr}/*.c)
add_codec(exr decode SOURCES ${exr_sources} INCLUDES ${exr} ${zlib_SOURCE_DIR})

# dav1d compiles these once for each sample size.
set(dav1d ${dav1d_SOURCE_DIR}/src)
file(GLOB dav1d_templates ${dav1d}/*_tmpl.c)
file(GLOB avif_sources ${dav1d}/*.c ${libavif_SOURCE_DIR}/src/*.c
  ${libavif_SOURCE_DIR}/third_party/libyuv/source/*.c)
list(FILTER avif_sources EXCLUDE REGEX
  "(_tmpl|/codec_(aom|avm|libgav1|rav1e|svt)|/sampletransform)\\.c$")
foreach(template ${dav1d_templates})
  cmake_path(GET template FILENAME name)
  foreach(bits 8 16)
    file(CONFIGURE OUTPUT ${bits}_${name} CONTENT "#define BITDEPTH ${bits}\n#include \"src/${name}\"\n")
    list(APPEND avif_sources ${CMAKE_CURRENT_BINARY_DIR}/${bits}_${name})
  endforeach()
endforeach()
file(CONFIGURE OUTPUT dav1d/vcs_version.h CONTENT "#define DAV1D_VERSION \"1.5.1\"\n")
file(CONFIGURE OUTPUT dav1d/config.h CONTENT [[
#define CONFIG_8BPC 1
#define CONFIG_16BPC 1
#define HAVE_POSIX_MEMALIGN 1
#define HAVE_UNISTD_H 1
#define HAVE_ASM 0
]])
add_codec(avif decode SOURCES ${avif_sources} INCLUDES ${libavif_SOURCE_DIR}/include)
target_include_directories(avif_library PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/dav1d
  ${dav1d_SOURCE_DIR} ${dav1d_SOURCE_DIR}/include ${libavif_SOURCE_DIR}/third_party/libyuv/include)
target_compile_definitions(avif_library PRIVATE AVIF_CODEC_DAV1D=1 _GNU_SOURCE)
