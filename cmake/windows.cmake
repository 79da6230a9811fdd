# What scripts/windows-libs built, linked so that the program needs only Windows' own DLLs.
function(link_archives target)
  foreach(name IN LISTS ARGN)
    find_library(ARCHIVE_${name} lib${name}.a PATHS /lib REQUIRED)
    target_link_libraries(${target} INTERFACE ${ARCHIVE_${name}})
  endforeach()
endfunction()

find_path(WINDOWS_HEADERS sndfile.h PATHS /include REQUIRED)
target_include_directories(base_libraries SYSTEM INTERFACE ${WINDOWS_HEADERS})
target_compile_definitions(base_libraries INTERFACE _WIN32_WINNT=0x0A00 CURL_STATICLIB
                           CJSON_HIDE_SYMBOLS UTF8PROC_STATIC)
target_link_options(base_libraries INTERFACE -static LINKER:--gc-sections)

link_archives(base_libraries cjson curl utf8proc md wslay http_parser)
link_archives(audio_libraries portaudio sndfile FLAC vorbisenc vorbis opus ogg mpg123 speexdsp
              kissfft-float)
target_link_libraries(base_libraries INTERFACE Threads::Threads ws2_32 bcrypt crypt32 ole32)
target_link_libraries(audio_libraries INTERFACE winmm ole32 uuid shlwapi)
