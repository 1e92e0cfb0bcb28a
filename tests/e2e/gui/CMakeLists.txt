# Debian installs Selenium for its own Python, which need not be the first on PATH.
find_program(ICE_SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)

set(modules server_test)
find_program(ICE_CHROMEDRIVER chromedriver)
execute_process(COMMAND ${ICE_SYSTEM_PYTHON} -c "import selenium" ERROR_QUIET
                RESULT_VARIABLE selenium_is_missing)
if(ICE_CHROMEDRIVER AND NOT selenium_is_missing)
  list(APPEND modules page_test)
else()
  message(NOTICE "Leaving out the browser tests: they need Chromium, its driver and Selenium.")
endif()

foreach(module IN LISTS modules)
  add_test(NAME gui_${module} COMMAND ${ICE_SYSTEM_PYTHON} -B -m unittest --verbose ${module}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(gui_${module} PROPERTIES
    TIMEOUT 600 ENVIRONMENT ICE_PROGRAMS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
