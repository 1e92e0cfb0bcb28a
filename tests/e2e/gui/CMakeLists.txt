# Debian installs Selenium for its own Python, which need not be the first on PATH.
find_program(ICE_SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)

foreach(module page_test server_test)
  add_test(NAME gui_${module} COMMAND ${ICE_SYSTEM_PYTHON} -B -m unittest --verbose ${module}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(gui_${module} PROPERTIES
    TIMEOUT 600 ENVIRONMENT ICE_PROGRAMS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
