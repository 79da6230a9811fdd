# The libraries that pkg-config may not know. Homebrew has neither http-parser nor kissfft, so each
# can be compiled from a folder of its source instead.
set(HTTP_PARSER_SOURCE "" CACHE PATH "The source of http-parser, if it is not installed")
set(KISSFFT_SOURCE "" CACHE PATH "The source of kissfft, if it is not installed")

# use_installed(HEADER [LIBRARY]). Homebrew's headers are not where the compiler looks by itself.
function(use_installed header)
  string(MAKE_C_IDENTIFIER HEADER_${header} folder)
  find_path(${folder} ${header} REQUIRED)
  target_include_directories(base_libraries SYSTEM INTERFACE ${${folder}})
  foreach(name IN LISTS ARGN)
    find_library(LIBRARY_${name} ${name} REQUIRED)
    target_link_libraries(base_libraries INTERFACE ${LIBRARY_${name}})
  endforeach()
endfunction()

use_installed(toml++/toml.h)
use_installed(wslay/wslay.h wslay)

if(HTTP_PARSER_SOURCE)
  add_library(http_parser STATIC ${HTTP_PARSER_SOURCE}/http_parser.c)
  target_compile_definitions(http_parser PRIVATE HTTP_PARSER_STRICT=0)
  target_include_directories(http_parser SYSTEM PUBLIC ${HTTP_PARSER_SOURCE})
  target_link_libraries(base_libraries INTERFACE http_parser)
else()
  use_installed(http_parser.h http_parser)
endif()

if(KISSFFT_SOURCE)
  file(COPY ${KISSFFT_SOURCE}/kiss_fft.h ${KISSFFT_SOURCE}/kiss_fftr.h
       DESTINATION ${PROJECT_BINARY_DIR}/include/kissfft)
  add_library(kissfft STATIC ${KISSFFT_SOURCE}/kiss_fft.c ${KISSFFT_SOURCE}/kiss_fftr.c)
  target_include_directories(kissfft SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/include)
  target_link_libraries(audio_libraries INTERFACE kissfft)
else()
  pkg_check_modules(KISSFFT REQUIRED IMPORTED_TARGET kissfft-float)
  target_link_libraries(audio_libraries INTERFACE PkgConfig::KISSFFT)
endif()
