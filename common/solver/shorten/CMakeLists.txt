# What --shorten does with an answer.
ice_library(ice_shortener
  SOURCES part_shortener.cc shortener.cc
  LINK ice_exchange ice_prove ice_search absl::function_ref)
