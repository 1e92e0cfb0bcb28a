# cmake -DFILES=a;b -DOUTPUT=assets.inc -P embed.cmake
# Writes text files as a list of C++ initialisers: {"name", "content"}.

file(WRITE ${OUTPUT} "")
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(READ ${path} content)
  file(APPEND ${OUTPUT} "{\"${name}\", R\"asset(${content})asset\"},\n")
endforeach()
