# ice_proto_library(NAME [LITE] [MESSAGES stem...] [SERVICES stem...] [LINK library...])
# Compiles ice/v1/STEM.proto, with LITE for Protobuf's lite runtime. Its headers are included as
# "ice/v1/STEM.pb.h" and, for a file with a service, "ice/v1/STEM.grpc.pb.h".
function(ice_proto_library name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "LITE" "" "MESSAGES;SERVICES;LINK")
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${name})
  file(MAKE_DIRECTORY ${folder})
  file(GLOB every_proto CONFIGURE_DEPENDS ice/v1/*.proto)
  foreach(stem IN LISTS ARG_MESSAGES ARG_SERVICES)
    set(base ${folder}/ice/v1/${stem})
    set(outputs ${base}.pb.cc ${base}.pb.h)
    set(options --cpp_out=$<$<BOOL:${ARG_LITE}>:lite:>${folder})
    if(stem IN_LIST ARG_SERVICES)
      list(APPEND outputs ${base}.grpc.pb.cc ${base}.grpc.pb.h)
      list(APPEND options --grpc_out=${folder}
           --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>)
    endif()
    add_custom_command(OUTPUT ${outputs} DEPENDS ${every_proto}
      COMMAND protobuf::protoc -I ${CMAKE_CURRENT_SOURCE_DIR} ${options} ice/v1/${stem}.proto)
    list(APPEND sources ${outputs})
  endforeach()
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} SYSTEM PUBLIC ${folder})
  target_link_libraries(${name} PUBLIC ${ARG_LINK})
  target_compile_options(${name} PRIVATE -O0 -w)
  # Generated files reuse their file-local names.
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF CXX_CLANG_TIDY "")
endfunction()

ice_proto_library(ice_proto
  MESSAGES job piece_types search SERVICES coordinator pieces registry sweeps worker
  LINK gRPC::grpc++ protobuf::libprotobuf)

# What `ice` and `ipa3` say to ice-remote.
ice_proto_library(ice_proto_lite LITE MESSAGES job piece_types LINK protobuf::libprotobuf-lite)
