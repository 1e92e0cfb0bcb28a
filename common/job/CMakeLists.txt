# It includes the plain types of the solver and of the piece farm, but calls neither, so that `ice`
# and `ipa3` each link only their own half.
ice_library(ice_job SOURCES request.cc result.cc stats.cc LINK ice_board)
