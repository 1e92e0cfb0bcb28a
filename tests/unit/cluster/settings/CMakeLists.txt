ice_test(settings_test SOURCES address_test.cc settings_test.cc LINK ice_settings)
