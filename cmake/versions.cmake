# embed_versions(TARGET NAME) embeds, as a JSON object, the versions of the libraries that cannot
# be asked at run time. One that the build cannot find out is null.

# The first that knows: the source that was built for Windows, pkg-config, or dpkg.
function(find_version result source module package)
  if(WIN32)
    if(EXISTS ${WINDOWS_HEADERS}/../source/${source}/version)
      file(READ ${WINDOWS_HEADERS}/../source/${source}/version text)
    endif()
  else()
    execute_process(COMMAND ${PKG_CONFIG_EXECUTABLE} --modversion ${module}
                    OUTPUT_VARIABLE text ERROR_QUIET)
    if(NOT text)
      execute_process(COMMAND dpkg-query -W -f "\${source:Upstream-Version}" ${package}
                      OUTPUT_VARIABLE text ERROR_QUIET)
    endif()
  endif()
  set(${result} null PARENT_SCOPE)
  if(text MATCHES "[0-9]+\\.[0-9.]+")
    set(${result} \"${CMAKE_MATCH_0}\" PARENT_SCOPE)
  endif()
endfunction()

function(embed_versions target name)
  find_version(kissfft kissfft kissfft-float libkissfft-dev)
  find_version(libmd libmd libmd libmd-dev)
  find_version(mpg123 mpg123 libmpg123 libmpg123-dev)
  find_version(speexdsp speexdsp speexdsp libspeexdsp-dev)
  find_version(wslay wslay libwslay libwslay-dev)

  set(manifest ${PROJECT_SOURCE_DIR}/bundle/package.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manifest})
  file(STRINGS ${manifest} three REGEX "\"(three|@pixiv/three-vrm)\":")
  string(REGEX REPLACE ",?;" "," three "${three}")
  string(REGEX REPLACE ",$" "" three "${three}")

  set(output ${PROJECT_BINARY_DIR}/versions.json)
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
{"libraries": {"kissfft": @kissfft@, "libmd": @libmd@, "mpg123": @mpg123@,
               "speexdsp": @speexdsp@, "wslay": @wslay@},
 "bundle": {@three@}}
]])
  embed_file(${target} ${name} ${output})
endfunction()
