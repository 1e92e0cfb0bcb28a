add_executable(ipa3 enumerate.cc gather.cc list_file.cc main.cc options.cc progress_meter.cc
                    verify.cc)
target_link_libraries(ipa3 PRIVATE ice_checkpoint_flags ice_client ice_grade ice_program
                                   ice_polyomino ice_zlib)
target_compile_definitions(ipa3 PRIVATE ICE_STAGE="${ICE_STAGE}")

if(ICE_CLUSTER)
  target_sources(ipa3 PRIVATE free_protobuf.cc)
  target_link_libraries(ipa3 PRIVATE ice_proto_lite)
endif()

# valgrind frees the C++ library's emergency pool through this function, if it can find it.
ice_link_statically(ipa3 KEEP_LIBC)
target_link_options(ipa3 PRIVATE LINKER:--export-dynamic-symbol=_ZN9__gnu_cxx9__freeresEv)
