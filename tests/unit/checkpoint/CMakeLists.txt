ice_test(checkpoint_test SOURCES checked_spill_test.cc checkpoint_test.cc stop_signals_test.cc
  LINK ice_checkpoint ice_checkpoint_flags)
