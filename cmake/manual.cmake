# manual_write(RESULT) fills packaging/avatar-bridge.1.in in from PROGRAM's own --help.

function(manual_read_help result)
  execute_process(COMMAND "${PROGRAM}" ${ARGN} --help OUTPUT_VARIABLE help RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "`${PROGRAM} ${ARGN} --help` failed (${status})")
  endif()
  set(${result} "${help}" PARENT_SCOPE)
endfunction()

# Turns the rows of options into tagged paragraphs, and escapes the rest.
function(manual_mark_up name)
  string(REPLACE "\\" "\\e" text "${${name}}")
  string(REGEX REPLACE "\n  (--[a-z-]+) ([^ \n]+) +" "\n.TP\n\\\\fB\\1\\\\fR \\\\fI\\2\\\\fR\n"
         text "${text}")
  string(REGEX REPLACE "\n  (--[a-z-]+) +" "\n.TP\n\\\\fB\\1\\\\fR\n" text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  string(STRIP "${text}" text)
  set(${name} "${text}" PARENT_SCOPE)
endfunction()

function(manual_write result)
  set(common "\n\nOptions of every command:")
  manual_read_help(overview)
  string(REGEX REPLACE ".*${common}" "" OPTIONS "${overview}")
  manual_mark_up(OPTIONS)

  string(REGEX MATCHALL "\n  [a-z]+( [a-z]+)? " names "${overview}")
  foreach(name IN LISTS names)
    string(REGEX MATCHALL "[a-z]+" words "${name}")
    manual_read_help(help ${words})
    string(REGEX REPLACE "${common}.*" "" help "${help}")
    string(REGEX REPLACE "Usage: avatar-bridge ([^\n]+) \\[OPTIONS\\]\n" ".SS \\1" help "${help}")
    string(REPLACE "\n\nOptions:" "" help "${help}")
    string(APPEND COMMANDS "${help}\n")
  endforeach()
  manual_mark_up(COMMANDS)

  string(TIMESTAMP DATE %Y-%m-%d UTC)
  file(READ "${SOURCE}/packaging/avatar-bridge.1.in" page)
  string(CONFIGURE "${page}" page @ONLY)
  set(${result} "${page}" PARENT_SCOPE)
endfunction()
