cmake_minimum_required(VERSION 3.18)
project(avatar-bridge VERSION 0.1.0 LANGUAGES C CXX)

option(BRIDGE_TESTS "Build the unit tests" OFF)
option(BRIDGE_FUZZ "Build the fuzz targets with libFuzzer, as scripts/fuzz does" OFF)
option(BRIDGE_WERROR "Treat warnings as errors" OFF)
set(BRIDGE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/libraries.cmake)
include(cmake/embed.cmake)
include(cmake/bundle.cmake)
include(cmake/versions.cmake)

add_compile_options(-Wall -Wextra -Wshadow -Wvla -Wno-missing-field-initializers
                    $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>
                    $<$<BOOL:${BRIDGE_WERROR}>:-Werror>)
if(BRIDGE_SANITIZE)
  add_compile_options(-fsanitize=${BRIDGE_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${BRIDGE_SANITIZE})
endif()

# A layer is every source in its folder, less those for other systems.
function(add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
       ${name}/*.c ${name}/*.cpp)
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "/posix/")
  else()
    list(FILTER sources EXCLUDE REGEX "/windows/")
  endif()
  list(REMOVE_ITEM sources bridge/main.c)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

add_layer(base base_libraries)
add_layer(avatar base)
add_layer(audio avatar audio_libraries)
add_layer(adapters avatar)
add_layer(bridge adapters audio)
target_include_directories(base PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(base PUBLIC BRIDGE_VERSION="${PROJECT_VERSION}")
target_compile_definitions(base PRIVATE $<$<PLATFORM_ID:Linux>:_GNU_SOURCE>)

embed_file(audio VOWEL_WEIGHTS audio/lipsync/vowels/weights.bin)
embed_file(avatar MEANINGS avatar/picker/meanings.txt)
embed_file(adapters VTS_ICON adapters/vtube_studio/icon.png)
embed_bundle(adapters MODEL_LIBRARIES)
embed_folder(adapters BUILT_IN_PICTURES adapters/pictures/wren)
embed_folder(bridge DEMO_FILES bridge/cli/demo)
embed_file(bridge EXAMPLE_SETTINGS bridge.toml.example)
embed_folder(bridge CLIP_FILES clips)
embed_file(bridge MODEL_CATALOG bridge/library/catalog.json)
embed_folder(bridge WEB_FILES web)
embed_versions(bridge BUILT_VERSIONS)

add_executable(avatar-bridge bridge/main.c)
target_link_libraries(avatar-bridge PRIVATE bridge)
if(WIN32)
  include(packaging/windows/resources.cmake)
endif()

include(cmake/install.cmake)

if(BRIDGE_TESTS)
  enable_testing()
  add_subdirectory(tests/unit)
endif()
# Its harness needs the linker's --wrap.
if(BRIDGE_FUZZ OR (BRIDGE_TESTS AND CMAKE_SYSTEM_NAME STREQUAL Linux))
  add_subdirectory(tests/fuzz)
endif()
