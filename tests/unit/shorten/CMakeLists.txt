ice_test(shortener_test SOURCES exchange_test.cc shortener_test.cc LINK ice_shortener LABELS threads)
