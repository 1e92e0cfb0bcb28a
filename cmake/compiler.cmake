# Language, warnings and sanitizers for every target.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)  # Libraries compile side by side.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)  # A unity build has one file for each target.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_SANITIZE "-g1 -D_GLIBCXX_ASSERTIONS")

add_compile_options(-Wall -Wextra -Wshadow)
# Only with the compilers that CI uses: a new warning from another must not stop a user's build.
if("${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" MATCHES "^(GNU 12|Clang 19)\\.")
  add_compile_options(-Werror)
endif()
add_compile_options(-ffunction-sections -fdata-sections)
add_link_options(LINKER:--gc-sections)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)  # GCC 12 reports overlaps in std::string that cannot happen.
elseif(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC 15 reports offsets and sizes in std::vector that cannot happen.
  add_compile_options(-Wno-free-nonheap-object -Wno-alloc-size-larger-than)
endif()

if(ICE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

if(ICE_SANITIZE)
  add_compile_options(-fsanitize=${ICE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${ICE_SANITIZE})
  add_compile_definitions(ICE_SANITIZED)
endif()
