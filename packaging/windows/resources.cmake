# The icon, the version that Explorer shows, and the manifest.
enable_language(RC)
set(resources ${PROJECT_BINARY_DIR}/resources.rc)
set(icon ${CMAKE_CURRENT_LIST_DIR}/icon.ico)
set(manifest ${CMAKE_CURRENT_LIST_DIR}/manifest.xml)
configure_file(${CMAKE_CURRENT_LIST_DIR}/resources.rc.in ${resources} @ONLY)
set_source_files_properties(${resources} PROPERTIES OBJECT_DEPENDS "${icon};${manifest}")

# Apart from the program, whose compiler options windres would not understand.
add_library(resources OBJECT ${resources})
set_target_properties(resources PROPERTIES COMPILE_OPTIONS "")
target_link_libraries(avatar-bridge PRIVATE resources)
