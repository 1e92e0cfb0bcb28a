ice_test(polyomino_test
  SOURCES bridges_test.cc compositions_test.cc enumeration_test.cc formatter_test.cc
          piece_file_test.cc piece_test.cc seed_test.cc table_test.cc
  LINK ice_polyomino)

ice_test(polyomino_farm_test SOURCES farm_test.cc saved_work_test.cc sweeper_test.cc
         LINK ice_polyomino LABELS threads)
