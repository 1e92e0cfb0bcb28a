ice_test(picture_test SOURCES picture_test.cc LINK ice_picture)
