ice_library(ice_base
  SOURCES allocator.cc byte_size.cc exit_status.cc input.cc limits.cc machine.cc memory_budget.cc
          output.cc own_program.cc process_one.cc processor.cc session_priority.cc spill_file.cc
          standard_streams.cc tcp.cc text.cc thread_ceiling.cc threads.cc waiting.cc whole_file.cc
  LINK absl::status absl::statusor absl::strings absl::str_format absl::time Threads::Threads)
target_compile_definitions(ice_base PUBLIC ICE_VERSION="${PROJECT_VERSION}")
