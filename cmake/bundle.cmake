# embed_bundle(TARGET NAME) embeds bundle/libraries.js, with the npm packages that it names, as
# embed_file does. Without Node or a network it embeds nothing, and the next build tries again.
# Every build folder shares the one that is made in build-bundle/. The packages' licences are left
# beside it, as bundle/libraries.js.txt.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  option(BRIDGE_3D "Bundle the libraries that draw a 3D model, with npm" ON)

  function(embed_bundle target name)
    set(output ${PROJECT_BINARY_DIR}/bundle/libraries.js)
    add_custom_target(bundle_libraries BYPRODUCTS ${output} VERBATIM
                      COMMENT "Checking the 3D libraries"
                      COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${output}
                              -DIS_WANTED=${BRIDGE_3D} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
    add_dependencies(${target} bundle_libraries)
    embed_file(${target} ${name} ${output})
  endfunction()
  return()
endif()

set(inputs ${ROOT}/bundle/package.json ${ROOT}/bundle/package-lock.json ${ROOT}/bundle/libraries.js)
set(workshop ${ROOT}/build-bundle)

# Does nothing once a step has failed.
macro(run_step)
  if(NOT problem)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${workshop} TIMEOUT 300
                    RESULT_VARIABLE result OUTPUT_VARIABLE log ERROR_VARIABLE log)
    if(NOT result EQUAL 0)
      set(problem "npm failed (${result}):\n${log}")
    endif()
  endif()
endmacro()

function(gather_licences output)
  set(modules ${workshop}/node_modules)
  file(GLOB licences RELATIVE ${modules} ${modules}/*/LICENSE* ${modules}/@*/*/LICENSE*)
  list(FILTER licences EXCLUDE REGEX "/types-")
  file(WRITE ${output} "")
  foreach(licence IN LISTS licences)
    file(READ ${modules}/${licence} text)
    file(APPEND ${output} "==== ${licence}\n\n${text}\n")
  endforeach()
endfunction()

function(make_bundle bundle)
  find_program(NPM NAMES npm.cmd npm)
  execute_process(COMMAND ${CMAKE_COMMAND} -E make_directory ${workshop} ERROR_QUIET)
  if(NOT NPM)
    set(problem "Node.js and npm are not installed.")
  elseif(NOT IS_DIRECTORY ${workshop})
    set(problem "${workshop} cannot be made.")
  else()
    file(LOCK ${workshop} DIRECTORY GUARD FUNCTION)
    if(EXISTS ${bundle})
      return()
    endif()
    file(COPY ${inputs} DESTINATION ${workshop})
  endif()
  run_step(${NPM} ci --omit=dev --ignore-scripts --prefer-offline --no-audit --no-fund
           --fetch-retries=0 --fetch-timeout=60000)
  # OBS 29's browser is Chromium 103.
  run_step(${NPM} exec --offline -- esbuild libraries.js --bundle --minify --format=esm
           --target=chrome103 --outfile=made.js)
  if(problem)
    message(NOTICE "Building without 3D models, as ${problem}")
    return()
  endif()
  gather_licences(${bundle}.txt)
  file(RENAME ${workshop}/made.js ${bundle})
  file(REMOVE_RECURSE ${workshop}/node_modules)
endfunction()

foreach(input IN LISTS inputs CMAKE_CURRENT_LIST_FILE)
  file(MD5 ${input} digest)
  string(MD5 version "${version}${digest}")
endforeach()
set(bundle ${workshop}/${version}.js)
if(IS_WANTED AND NOT EXISTS ${bundle})
  make_bundle(${bundle})
endif()
if(NOT IS_WANTED OR NOT EXISTS ${bundle})
  set(bundle ${OUTPUT}.empty)
  file(WRITE ${bundle} "")
  file(WRITE ${bundle}.txt "")
endif()
configure_file(${bundle} ${OUTPUT} COPYONLY)
configure_file(${bundle}.txt ${OUTPUT}.txt COPYONLY)
