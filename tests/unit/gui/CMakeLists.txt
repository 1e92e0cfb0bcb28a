ice_test(game_test SOURCES advisor_test.cc api_test.cc game_test.cc LINK ice_game_api)
