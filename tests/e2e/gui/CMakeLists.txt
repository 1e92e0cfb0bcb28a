# Debian installs Selenium for its own Python, which need not be the first on PATH.
find_program(ICE_SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)

# ice_gui_test(NAME MODULE...)
function(ice_gui_test name)
  add_test(NAME ${name} COMMAND ${ICE_SYSTEM_PYTHON} -B -m unittest --verbose ${ARGN}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES
    TIMEOUT 600 ENVIRONMENT ICE_PROGRAMS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endfunction()

ice_gui_test(gui_server_test server_test)

find_program(ICE_CHROMEDRIVER chromedriver)
execute_process(COMMAND ${ICE_SYSTEM_PYTHON} -c "import selenium" ERROR_QUIET
                RESULT_VARIABLE selenium_is_missing)
if(ICE_CHROMEDRIVER AND NOT selenium_is_missing)
  ice_gui_test(gui_page_test editor_test page_test player_test)
else()
  message(NOTICE "Leaving out the browser tests: they need Chromium, its driver and Selenium.")
endif()
