ice_library(ice_checkpoint
  SOURCES checked_spill.cc checkpoint.cc fields.cc file_header.cc lock_file.cc section.cc
  LINK ice_base absl::function_ref ice_zlib ice_zstd)

ice_library(ice_board_fields SOURCES board_fields.cc LINK ice_board ice_checkpoint)

# For programs.
ice_library(ice_checkpoint_flags
  SOURCES flags.cc stop_signals.cc
  LINK ice_checkpoint ice_program)
