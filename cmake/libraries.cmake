# The system's libraries, as the targets base_libraries and audio_libraries.
add_library(base_libraries INTERFACE)
add_library(audio_libraries INTERFACE)

find_package(Threads REQUIRED)
if(WIN32)
  include(${CMAKE_CURRENT_LIST_DIR}/windows.cmake)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(BASE REQUIRED IMPORTED_TARGET libcjson libutf8proc libmd)
pkg_check_modules(CURL REQUIRED libcurl) # only its headers; see base/libcurl.h
target_include_directories(base_libraries SYSTEM INTERFACE ${CURL_INCLUDE_DIRS})
pkg_check_modules(AUDIO REQUIRED IMPORTED_TARGET portaudio-2.0 sndfile libmpg123 speexdsp)
target_link_libraries(base_libraries INTERFACE PkgConfig::BASE Threads::Threads m ${CMAKE_DL_LIBS})
target_link_libraries(audio_libraries INTERFACE PkgConfig::AUDIO)
include(${CMAKE_CURRENT_LIST_DIR}/rare_libraries.cmake)
