add_subdirectory(common)

add_subdirectory(ice)

add_subdirectory(ipa3)
