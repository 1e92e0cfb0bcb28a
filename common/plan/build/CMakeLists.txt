ice_library(ice_build
  SOURCES attempt.cc builder.cc cell_sets.cc crowds.cc detail.cc distance_field.cc front.cc
          haul_finder.cc hauler.cc mason.cc muster.cc piler.cc printer.cc rim.cc site.cc
          site_finder.cc stir.cc tiers.cc yard.cc
  LINK ice_plan ice_prove absl::function_ref)
