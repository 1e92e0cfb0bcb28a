ice_test(checkpoint_test SOURCES checkpoint_test.cc LINK ice_checkpoint)
