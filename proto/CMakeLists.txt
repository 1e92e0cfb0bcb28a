set(ICE_PROTO_OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${ICE_PROTO_OUTPUT})

# ice_proto_library(NAME [MESSAGES stem...] [SERVICES stem...] [LINK library...])
# Compiles ice/v1/STEM.proto. Its headers are included as "ice/v1/STEM.pb.h" and, for a file with
# a service, "ice/v1/STEM.grpc.pb.h".
function(ice_proto_library name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "MESSAGES;SERVICES;LINK")
  file(GLOB every_proto ice/v1/*.proto)
  foreach(stem IN LISTS ARG_MESSAGES ARG_SERVICES)
    set(base ${ICE_PROTO_OUTPUT}/ice/v1/${stem})
    set(outputs ${base}.pb.cc ${base}.pb.h)
    set(options --cpp_out=${ICE_PROTO_OUTPUT})
    if(stem IN_LIST ARG_SERVICES)
      list(APPEND outputs ${base}.grpc.pb.cc ${base}.grpc.pb.h)
      list(APPEND options --grpc_out=${ICE_PROTO_OUTPUT}
           --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>)
    endif()
    add_custom_command(OUTPUT ${outputs} DEPENDS ${every_proto}
      COMMAND protobuf::protoc -I ${CMAKE_CURRENT_SOURCE_DIR} ${options} ice/v1/${stem}.proto)
    list(APPEND sources ${outputs})
  endforeach()
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} SYSTEM PUBLIC ${ICE_PROTO_OUTPUT})
  target_link_libraries(${name} PUBLIC gRPC::grpc++ protobuf::libprotobuf ${ARG_LINK})
  target_compile_options(${name} PRIVATE -O0 -w)
  # Generated files reuse their file-local names.
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF CXX_CLANG_TIDY "")
endfunction()

ice_proto_library(ice_proto MESSAGES job search SERVICES coordinator pieces registry snapshots worker)
