add_executable(ice
  board_size.cc
  explore.cc
  fewest_moves.cc
  generate.cc
  graded_answer.cc
  job.cc
  job_flags.cc
  main.cc
  output_paths.cc
  proof.cc
  recipe.cc
  shorten.cc
  show.cc
  solve.cc
  status.cc
  verify.cc
  wording.cc)
target_link_libraries(ice PRIVATE
  ice_board_file ice_check ice_check_verdict ice_checkpoint_flags ice_client ice_generate ice_grade
  ice_picture ice_program ice_search ice_shortener ice_solver)
ice_link_statically(ice)
