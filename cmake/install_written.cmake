# The files that are written during `cmake --install`. install.cmake sets the capitalised names.
cmake_policy(VERSION 3.18)
include(${CMAKE_CURRENT_LIST_DIR}/manual.cmake)

get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
foreach(folder PROGRAM_FOLDER DOC_FOLDER MAN_FOLDER)
  get_filename_component(${folder} "${${folder}}" ABSOLUTE BASE_DIR "${prefix}")
endforeach()

function(install_text path text)
  get_filename_component(folder "${path}" DIRECTORY)
  get_filename_component(name "${path}" NAME)
  file(REMOVE "$ENV{DESTDIR}${path}") # or one from the same second would count as up to date
  file(WRITE "${BUILD}/installing" "${text}")
  file(INSTALL "${BUILD}/installing" DESTINATION "${folder}" RENAME "${name}")
  file(REMOVE "${BUILD}/installing")
  set(CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_MANIFEST_FILES}" PARENT_SCOPE)
endfunction()

# Links into the source are pointed at the installed copies.
file(GLOB pages RELATIVE "${SOURCE}" "${SOURCE}/README.md" "${SOURCE}/docs/*.md")
foreach(page IN LISTS pages)
  file(READ "${SOURCE}/${page}" text)
  string(REPLACE "avatar/picker/NOTICE)" "licenses/wordnet-and-cldr.txt)" text "${text}")
  string(REPLACE "(../adapters/pictures/wren/" "(" text "${text}")
  string(REPLACE "(../clips" "(../examples/clips" text "${text}")
  install_text("${DOC_FOLDER}/${page}" "${text}")
endforeach()

file(READ "${BUILD}/bundle/libraries.js.txt" text)
if(NOT text STREQUAL "")
  install_text("${DOC_FOLDER}/licenses/three-and-three-vrm.txt" "${text}")
endif()

if(NOT IS_FOREIGN AND NOT SYSTEM STREQUAL "Windows")
  manual_write(text)
  install_text("${MAN_FOLDER}/man1/avatar-bridge.1" "${text}")
endif()

if(SYSTEM STREQUAL "Linux")
  # systemd looks in share/ under ~/.local too, but distributions keep to lib/.
  set(units "${prefix}/share/systemd/user")
  if(prefix STREQUAL "/usr")
    set(units /usr/lib/systemd/user)
  endif()
  file(READ "${SOURCE}/packaging/linux/avatar-bridge.service.in" text)
  string(CONFIGURE "${text}" text @ONLY)
  install_text("${units}/avatar-bridge.service" "${text}")
endif()
