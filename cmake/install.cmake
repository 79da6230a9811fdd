# What `cmake --install` gives: one flat folder on Windows, and the usual prefix elsewhere.
include(GNUInstallDirs)
if(WIN32)
  set(program_folder .)
  set(doc_folder .)
else()
  set(program_folder ${CMAKE_INSTALL_BINDIR})
  set(doc_folder ${CMAKE_INSTALL_DOCDIR})
endif()

install(TARGETS avatar-bridge DESTINATION ${program_folder})
install(FILES bridge.toml.example DESTINATION ${doc_folder})
install(DIRECTORY examples DESTINATION ${doc_folder} USE_SOURCE_PERMISSIONS
        PATTERN __pycache__ EXCLUDE)
install(DIRECTORY clips DESTINATION ${doc_folder}/examples)
install(DIRECTORY docs DESTINATION ${doc_folder} PATTERN *.md EXCLUDE)
install(FILES adapters/pictures/wren/happy-talking.webp DESTINATION ${doc_folder}/docs)

# The licences of what is compiled in. Packages add their libraries'; see packaging/licences.sh.
set(licence_folder ${doc_folder}/licenses)
install(FILES LICENSE DESTINATION ${licence_folder} RENAME avatar-bridge.txt)
install(FILES avatar/picker/NOTICE DESTINATION ${licence_folder} RENAME wordnet-and-cldr.txt)
install(FILES packaging/credits.txt DESTINATION ${licence_folder})
find_file(TOML_LICENCE NAMES doc/libtomlplusplus-dev/copyright licenses/tomlplusplus/LICENSE
          opt/tomlplusplus/LICENSE PATHS /usr/share /opt/homebrew /usr/local
          NO_CMAKE_FIND_ROOT_PATH)
if(TOML_LICENCE)
  install(FILES ${TOML_LICENCE} DESTINATION ${licence_folder} RENAME tomlplusplus.txt)
endif()

# The rest depends on the finished program, or on a prefix that may be chosen as late as this.
install(CODE "
  set(SOURCE [[${PROJECT_SOURCE_DIR}]])
  set(BUILD [[${PROJECT_BINARY_DIR}]])
  set(PROGRAM [[$<TARGET_FILE:avatar-bridge>]])
  set(VERSION ${PROJECT_VERSION})
  set(SYSTEM ${CMAKE_SYSTEM_NAME})
  set(IS_FOREIGN ${CMAKE_CROSSCOMPILING})
  set(PROGRAM_FOLDER [[${program_folder}]])
  set(DOC_FOLDER [[${doc_folder}]])
  set(MAN_FOLDER [[${CMAKE_INSTALL_MANDIR}]])")
install(SCRIPT cmake/install_written.cmake)

# The same program for the tarball. Archives come first, so their shared forms go unneeded.
if(BRIDGE_PORTABLE_ARCHIVES)
  add_executable(portable bridge/main.c)
  target_link_libraries(portable PRIVATE bridge adapters audio avatar base
                        ${BRIDGE_PORTABLE_ARCHIVES})
  target_link_options(portable PRIVATE LINKER:--as-needed)
  set_target_properties(portable PROPERTIES BUILD_WITH_INSTALL_RPATH ON
                        INSTALL_RPATH $ORIGIN/../lib/avatar-bridge)
endif()
