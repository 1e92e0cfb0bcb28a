ice_library(ice_game SOURCES advisor.cc game.cc situation.cc LINK ice_board)

ice_library(ice_game_api SOURCES api.cc json.cc uploads.cc
  LINK ice_board_file ice_game ice_generate ice_picture nlohmann_json::nlohmann_json)

file(GLOB assets CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg
     ${PROJECT_SOURCE_DIR}/examples/letters-*.pbm)
add_custom_command(OUTPUT assets.inc DEPENDS ${assets} embed.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} "-DFILES=${assets}" -DOUTPUT=assets.inc
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)
# A target of its own, so that the linter can make the file without building any library.
add_custom_target(ice_gui_assets DEPENDS assets.inc)

add_executable(ice-gui assets.cc bounded_server.cc browser.cc main.cc server.cc)
add_dependencies(ice-gui ice_gui_assets)
target_include_directories(ice-gui PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(ice-gui PRIVATE ice_board_file ice_program ice_game_api ice_solver httplib::httplib)
