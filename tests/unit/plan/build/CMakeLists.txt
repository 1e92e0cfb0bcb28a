ice_test(build_test SOURCES builder_test.cc haul_test.cc printer_test.cc LINK ice_build)
