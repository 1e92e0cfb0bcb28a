ice_library(ice_build
  SOURCES attempt.cc builder.cc cell_sets.cc crowds.cc detail.cc distance_field.cc front.cc
          haul_finder.cc hauler.cc levels.cc mason.cc muster.cc piler.cc printer.cc rim.cc site.cc
          stir.cc survey.cc yard.cc
  LINK ice_plan ice_prove absl::function_ref)
